"""Chances as doubles: exactly 0 or 1 only when the rules make them so."""

import math

NEGLIGIBLE = 1e-45
"""The fast engine drops chances below this, which leaves those of 1e-30 right to 8 digits."""

BARELY = 1e-300
"""Stands for a chance that is possible, but too small to have been kept."""

NEARLY = math.nextafter(1.0, 0.0)
"""Stands for a chance that rounds to 1, but is not certain."""


def settle(chance: float, *, possible: bool, certain: bool) -> float:
    """`chance`, made 0 if and only if impossible, and 1 if and only if certain."""
    if certain or not possible:
        return float(certain)
    return min(max(float(chance), BARELY), NEARLY)


def percent(chance: float, places: int = 1) -> str:
    """A chance for people, which never shows the possible as 0% or the uncertain as 100%."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    text, step = f"{100 * chance:.{places}f}", 10.0**-places
    if float(text) == 0:
        return f"<{step:.{places}f}%"
    if float(text) == 100:
        return f">{100 - step:.{places}f}%"
    return f"{text}%"


def one_in(chance: float) -> str:
    """A small chance as "1 in 2,400"."""
    if chance < 1e-30:
        return "less than 1 in 10^30"
    odds = float(f"{1 / chance:.3g}")
    if odds < 1e6:
        return f"1 in {odds:,.0f}"
    for power, word in enumerate(("million", "billion", "trillion"), start=2):
        if odds < 1000 ** (power + 1):
            return f"1 in {odds / 1000**power:g} {word}"
    digits, exponent = f"{odds:.1e}".split("e+")
    return f"1 in {digits} x 10^{exponent}"
