"""The files that people keep: score sheets, ships, exported games and tables for spreadsheets."""
