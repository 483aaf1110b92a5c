"""What differs by rule system: its orders, its board and its prompts."""
