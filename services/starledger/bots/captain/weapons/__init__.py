"""What the captain loads, launches and fires, and when."""
