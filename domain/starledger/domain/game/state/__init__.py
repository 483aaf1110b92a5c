"""The parts of a game's state: the scorecard, open disputes, and a refereed game's board."""
