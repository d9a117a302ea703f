"""Armies needed, in words."""

from .._advice.need import Needs
from .._core.chances import percent
from .style import Lines, Rows, Style, records
from .words import armies, territories, with_settings


def text(needs: Needs, style: Style) -> Lines:
    """Yield the lines that `risk need` prints: the fewest attackers for each chance wanted.

    Armies are whole, so a last column gives the chance that so many really have.
    """
    yield from style.heading(f"{title(needs)}:")
    table = [
        (wanted(need.wanted), need.attackers, percent(need.reached or need.win, 2))
        for need in needs.needs
    ]
    yield from style.table([("Wanted", "Attackers", "Chance"), *table], ">>>")
    yield from style.note(
        "Attackers are all the armies on your territory, those that stay home too.", "  "
    )


def rows(needs: Needs, _style: Style) -> Rows:
    return records(needs.to_dict()["needs"])


def title(needs: Needs) -> str:
    """Return the heading of `risk need`, such as "To take 2 territories held by 8 armies".

    It repeats the question, with any modifiers and unusual rules, so that the user can check what
    was answered. `needs.steps` are the territories to attack. With `tactics.until`, the last is
    only to be worn down.
    """
    steps = needs.steps
    if len(steps) == 1:
        targets, weaken = steps[0].name or "a territory", "weaken"
    else:
        targets, weaken = territories(len(steps)), "weaken the last of"
    aim = weaken if needs.tactics.until else "take"
    defenders = armies(sum(step.defenders for step in steps))
    modifiers = sorted({name for step in steps for name in step.modifiers})
    if modifiers:
        defenders += f" ({', '.join(modifiers)})"
    return f"To {aim} {targets} held by {defenders}{with_settings(needs.rules, needs.tactics)}"


def wanted(chance: float) -> str:
    """Return a wanted chance as a percentage, with just the digits that the user gave."""
    return f"{100 * chance:.14g}%"
