"""What the command line knows of Full Thrust."""
