"""The open table, and the arcs round a ship."""
