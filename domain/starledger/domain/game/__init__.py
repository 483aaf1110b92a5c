"""The Game aggregate: its state, its chain, and the commands that every scenario shares."""
