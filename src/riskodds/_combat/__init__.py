"""Tactics, battles, campaigns, Balanced Blitz and win tables."""
