"""What every chapter uses: names, points, game time, limits and refusals."""
