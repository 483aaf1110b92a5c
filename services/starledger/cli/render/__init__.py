"""Showing the server's answers."""
