"""The commands that give a game as corrected: as tables, as statistics and as a report."""
