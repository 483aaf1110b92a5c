"""A Full Thrust game in the players' words."""
