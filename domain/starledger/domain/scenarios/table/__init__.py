"""Any battle at a table. It keeps track of players and ships, and a rules file gives the points."""
