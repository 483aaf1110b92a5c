"""gRPC and HTTP, as thin adapters over the application."""
