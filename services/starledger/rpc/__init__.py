"""gRPC, as a thin adapter over the application."""
