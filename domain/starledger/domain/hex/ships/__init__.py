"""Ships' designs and sheets, and bringing them into a game."""
