"""Checking a record that nobody vouches for."""
