"""The fleet battle: sides fight it out on a fixed map, for shares of each other's BPV."""
