"""What makes a record checkable: the hash chain, envelopes and dice."""
