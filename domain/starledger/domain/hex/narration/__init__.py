"""A hex game in the players' words."""
