"""How an estimate is put into words, so that it never passes for an exact chance."""

ASSUMES = (
    "Winning the game is an estimate, learned from games between bots. It assumes equal players, "
    "each out for themselves, playing to take the world."
)


def about(estimate: float | None) -> str:
    """In whole points. Only a game that is over is shown as 100%."""
    if estimate is None:
        return ""
    if estimate == 1:
        return "100%"
    points = round(100 * estimate)
    return "under 1%" if points < 1 else "over 99%" if points > 99 else f"about {points}%"
