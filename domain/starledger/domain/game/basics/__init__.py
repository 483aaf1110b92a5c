"""Facts and rulings, which every chapter uses."""
