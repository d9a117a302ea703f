"""Armies needed, in words."""

from .._advice.need import Needs
from .._core.chances import percent
from .style import Lines, Rows, Style, records
from .words import armies, territories, with_settings


def text(needs: Needs, style: Style) -> Lines:
    yield from style.heading(f"{title(needs)}:")
    table = [(wanted(n.wanted), n.attackers, percent(n.reached or n.win, 2)) for n in needs.needs]
    yield from style.table([("Wanted", "Attackers", "Chance"), *table], ">>>")
    yield from style.note(
        "Attackers are all the armies on your territory, those that stay home too.", "  "
    )


def rows(needs: Needs, _style: Style) -> Rows:
    return records(needs.to_dict()["needs"])


def title(needs: Needs) -> str:
    steps = needs.steps
    goal = (steps[0].name or "a territory") if len(steps) == 1 else territories(len(steps))
    local = sorted({name for step in steps for name in step.modifiers})
    held = armies(sum(step.defenders for step in steps)) + (
        f" ({', '.join(local)})" if local else ""
    )
    weaken = "weaken" if len(steps) == 1 else "weaken the last of"
    aim = weaken if needs.tactics.until else "take"
    return f"To {aim} {goal} held by {held}{with_settings(needs.rules, needs.tactics)}"


def wanted(chance: float) -> str:
    return f"{100 * chance:.14g}%"
