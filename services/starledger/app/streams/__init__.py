"""The calls that stay open, and bring news."""
