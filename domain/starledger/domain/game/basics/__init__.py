"""Facts, rulings and tables of handlers, which every chapter uses."""
