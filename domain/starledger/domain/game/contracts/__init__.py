"""What a game needs from a scenario and from a rule system."""
