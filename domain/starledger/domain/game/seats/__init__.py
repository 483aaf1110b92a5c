"""Taking a seat, and the consent that it takes to lose one or share its secrets."""
