"""Maps, positions, scenarios, and their files."""
