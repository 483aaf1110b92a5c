"""What docs/performance.md reports. Run with `make bench`."""
