"""What the ship files of both rule systems share: their text, and the values in it."""
