"""Tractors, transporters, the cloak and labs, and the step in which they are used."""
