"""How the orders of a hex game are typed, and how its board and prompts are shown."""
