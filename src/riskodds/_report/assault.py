"""An assault, in words."""

from .._combat.assault import Assault
from .._core.chances import percent
from .style import Lines, Rows, Style, records
from .words import expected_losses, with_settings


def text(odds: Assault, style: Style) -> Lines:
    """Yield the lines that `risk assault` prints, for several stacks that attack one territory.

    They give the chance of taking it, the best order for the stacks, and the mean losses.
    """
    title = f"{summed(odds.stacks)} v {odds.defenders:,}{with_settings(odds.rules)}"
    yield from style.heading(f"{title}: the attacker wins {percent(odds.win)}")
    for sentence in advice(odds):
        yield from style.wrap(sentence, "  ")
    yield from style.wrap(expected_losses(odds), "  ")
    first = odds.order[0]
    yield from style.note(
        f"All the armies on each territory are counted: of {first:,}, {first - 1:,} can fight and "
        "1 stays home. Each stack attacks until it wins or has one army left.",
        "  ",
    )


def rows(odds: Assault, _style: Style) -> Rows:
    sums = {"stacks": summed(odds.stacks), "order": summed(odds.order)}
    return records([odds.to_dict() | sums])


def advice(odds: Assault) -> list[str]:
    """Return sentences on the order in which the stacks should attack, and how much it matters.

    An assault is several stacks attacking one territory in turn, and `odds.order` has their sizes
    in the best order. The terminal and the page show this under the chance, as in "Attack with the
    9 first, then the 5. The other way round wins 61.0%."
    """
    attacking = [stack for stack in odds.order if stack > 1]
    if len(attacking) < 2:
        return ["A stack of one army cannot attack."] if 1 in odds.order else []
    if len(set(attacking)) == 1:
        return ["The stacks that attack are alike, so their order makes no difference."]
    first, *others = map(str, attacking)
    order = f"Attack with the {first} first, then the {', then the '.join(others)}."
    return [order, _cost_of_worst_order(odds)]


def _cost_of_worst_order(odds: Assault) -> str:
    """Return a sentence on the chance if the stacks attack a territory in the worst order.

    It follows the advice on the best order, so that the player sees how much the order matters. It
    has just enough decimals to tell the two chances apart.
    """
    if odds.worst_order == odds.order:
        return "Every order has the same chance, and none loses fewer armies."
    stacks = [str(stack) for stack in odds.worst_order if stack > 1]
    worst = "The other way round" if len(stacks) == 2 else f"The worst order ({', '.join(stacks)})"
    if percent(odds.worst_win) != percent(odds.win):
        return f"{worst} wins {percent(odds.worst_win)}."
    if percent(odds.worst_win, 2) != percent(odds.win, 2):
        return f"{worst} wins {percent(odds.worst_win, 2)}, against {percent(odds.win, 2)}."
    return f"{worst} is worse by less than 0.01 of a point."


def summed(stacks: tuple[int, ...]) -> str:
    """Return the stacks as a user types them, such as "9+5+3"."""
    return "+".join(map(str, stacks))
