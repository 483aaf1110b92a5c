"""A league: the second aggregate, and the table that its games add up to."""
