"""Shuttles and fighters."""
