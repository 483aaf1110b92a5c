"""What every chapter uses: facts and rulings."""
