"""The captain's written plans, for games in which it is not asked at every step."""
