"""How ships move."""
