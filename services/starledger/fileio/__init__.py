"""Plumbing for files that the server and its clients share: text, CSV and the disk."""
