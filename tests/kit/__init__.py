"""Scenarios from packages. As a package, these tests can share their games."""
