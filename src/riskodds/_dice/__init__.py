"""Dice, modifiers, and the exact odds of one roll."""
