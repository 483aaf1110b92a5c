"""What the server does to a game: creating, restoring and upgrading it, and closing its waits."""
