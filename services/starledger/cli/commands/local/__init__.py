"""The commands that run the application or a bot in this process. No others import the rules."""
