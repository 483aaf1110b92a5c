"""Players that are programs. Each sees only what the API shows its own seat."""
