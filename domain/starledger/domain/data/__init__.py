"""A game as corrected, as flat rows, and the statistics and the report that are made of them."""
