"""Spring Cleaning, for Star Fleet Battles. Its rule SG--.51 is cited as SG.51."""
