"""The commands that run the application in this process. No others may import it."""
