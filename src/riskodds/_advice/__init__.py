"""Armies needed, roll or blitz, plans, defence and luck."""
