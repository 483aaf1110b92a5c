"""The feed: the events of all games in one order, as each caller may read them."""
