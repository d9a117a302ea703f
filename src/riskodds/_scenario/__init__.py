"""Scenarios: a position, and what is being asked of it."""
