"""The best route: the search finds a good plan, `proof` perfects it, and `moves` spells it out."""
