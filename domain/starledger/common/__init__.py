"""What the server and its clients share. None of it is a rule of any game."""
