"""An assault, in words."""

from .._combat.assault import Assault
from .._core.chances import percent
from .style import Lines, Rows, Style, records
from .words import expected_losses, with_settings


def text(odds: Assault, style: Style) -> Lines:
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
    able = [stack for stack in odds.order if stack > 1]
    if len(able) < 2:
        return ["A stack of one army cannot attack."] * (1 in odds.order)
    if len(set(able)) == 1:
        return ["The stacks that attack are alike, so their order makes no difference."]
    order = f"Attack with the {able[0]} first, then the {', then the '.join(map(str, able[1:]))}."
    if odds.worst_order == odds.order:
        return [order, "Every order has the same chance, and none loses fewer armies."]
    worst = ", ".join(str(stack) for stack in odds.worst_order if stack > 1)
    other = "The other way round" if len(able) == 2 else f"The worst order ({worst})"
    for places in (1, 2):
        if (chance := percent(odds.worst_win, places)) != percent(odds.win, places):
            best = f", against {percent(odds.win, places)}" * (places > 1)
            return [order, f"{other} wins {chance}{best}."]
    return [order, f"{other} is worse by less than 0.01 of a point."]


def summed(stacks: tuple[int, ...]) -> str:
    return "+".join(map(str, stacks))
