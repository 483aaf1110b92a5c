"""From a command to stored commits."""
