"""Checking a record."""
