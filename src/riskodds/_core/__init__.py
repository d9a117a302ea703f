"""What every layer shares: errors, limits, and how counts, names and chances are read."""
