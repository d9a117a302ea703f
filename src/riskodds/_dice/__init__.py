"""Dice, modifiers, editions, and the exact odds of one roll."""
