"""Disputes: opening them, voting on them and deciding them."""
