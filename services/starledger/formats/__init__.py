"""The files that people keep: score sheets, exported games and tables for spreadsheets."""
