"""The best route: `search` finds a good plan, `proof` perfects it, and `orders` spells it out."""
