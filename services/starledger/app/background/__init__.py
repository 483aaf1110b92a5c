"""What a server does unasked: projections, deadlines and bots."""
