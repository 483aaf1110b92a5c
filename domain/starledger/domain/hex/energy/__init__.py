"""Energy allocation."""
