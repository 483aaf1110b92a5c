"""What the service does, whichever way it is called. All but streams and posts blocks."""
