"""What an operator does to a store, with no server."""
