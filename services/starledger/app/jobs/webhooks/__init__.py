"""Posting notices to webhooks."""
