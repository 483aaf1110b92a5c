"""Seeking weapons: drones and plasma."""
