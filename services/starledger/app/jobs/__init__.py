"""What a server does unasked: bots, timers and webhooks."""
