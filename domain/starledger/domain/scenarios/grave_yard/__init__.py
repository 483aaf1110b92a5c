"""Star Ship Grave Yard, for Full Thrust: privateers race to bring derelicts home."""
