"""Games that the server referees: the board, prompts, orders, plans and deadlines."""
