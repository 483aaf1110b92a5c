"""Damage, and its repair."""
