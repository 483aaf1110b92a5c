"""Loading games, and showing them as each reader may see them."""
