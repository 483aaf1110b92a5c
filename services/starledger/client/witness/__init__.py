"""Holding a server to what it has signed. Nothing here makes a call: see `history.Inquiry`."""
