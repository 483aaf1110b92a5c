"""What the service does, whichever way it is called."""
