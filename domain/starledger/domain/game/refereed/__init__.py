"""Games that the server referees: mustering, prompts, orders, plans and deadlines."""
