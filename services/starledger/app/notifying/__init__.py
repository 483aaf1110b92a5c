"""Telling people what has happened, and posting it to their webhooks."""
