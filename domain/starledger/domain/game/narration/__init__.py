"""Events and situations, as lines to read."""
