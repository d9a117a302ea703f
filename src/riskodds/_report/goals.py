"""The table of goals in words."""

import shlex
from dataclasses import fields

from .._advice.goals import GoalOdds, Goals, Sweep
from .._core.chances import percent
from .._core.names import listing, plural
from .._estimate.estimator import why_no_estimate
from .estimates import ASSUMES, about
from .style import Lines, Rows, Style, records
from .turn import sources_of
from .words import armies, unlisted_note, with_settings

_HOPELESS = 0.01
_VERBS = {"eliminate": "eliminate", "continent": "take", "break": "break"}


def text(goals: Goals, style: Style) -> Lines:
    yield from [*style.heading(title(goals)), *style.caution(unlisted_note(goals.position)), ""]
    for sweep in goals.sweeps:
        yield from style.wrap(sweep_sentence(goals, sweep), "  ")
    if goals.sweeps:
        yield ""
    if useful := [row for row in goals.goals if is_useful(row)]:
        yield from [*style.table(_table(goals, useful), "<>>><"), ""]
    for line in folded(goals):
        yield from style.wrap(line, "  ")
    for note in [*notes(goals), why_no_estimate(goals.position) or ASSUMES]:
        yield from style.note(note, "  ")
    if options := _options_of_the_first(goals):
        yield from style.note(f'For the orders, ask "risk turn" the same, with {options}.', "  ")


def _table(goals: Goals, useful: list[GoalOdds]) -> list[tuple[str, ...]]:
    """Staying put takes its place among the goals, so that those below it are seen to be bad."""
    stay = goals.estimate_if_passing
    table = [
        (
            label(row)[0].upper() + label(row)[1:],
            percent(row.win),
            about(row.estimate),
            cost(row),
            gain(goals, row),
        )
        for row in useful
    ]
    if stay is not None:
        place = sum((row.estimate or 0) > stay for row in useful)
        table.insert(place, ("Stay put", "", about(stay), "", ""))
    return [("Goal", "Chance", "" if stay is None else "Then wins", "Cost", "Gain"), *table]


def _options_of_the_first(goals: Goals) -> str:
    if goals.sweeps:
        return " ".join(f"--eliminate {shlex.quote(name)}" for name in goals.sweeps[0].names)
    for row in filter(is_useful, goals.goals):
        return "--card" if row.kind == "card" else f"--{row.kind} {shlex.quote(row.name or '')}"
    return ""


def rows(goals: Goals, _style: Style) -> Rows:
    sweeps = (
        sweep.to_dict() | {"kind": "sweep", "name": "+".join(sweep.names)} for sweep in goals.sweeps
    )
    others = (row.to_dict() | {"via": "+".join(row.via) or None} for row in goals.goals)
    return records([*sweeps, *others], *(key.name for key in fields(GoalOdds)))


def sweep_label(sweep: Sweep) -> str:
    kills = f"eliminate {', then '.join(sweep.names)}"
    return f"win the game: {kills}" if sweep.wins_game else kills


def sweep_sentence(goals: Goals, sweep: Sweep) -> str:
    kills = f"eliminating {', then '.join(sweep.names)}"
    if sweep.sets < goals.reinforcements.sets:
        kills = f"keeping your set and {kills}"
    then = f" Then wins: {about(sweep.estimate)}." * (sweep.estimate is not None)
    outcome = "wins the game" if sweep.wins_game else "is open"
    return f"A sweep {outcome}: {percent(sweep.win)}, by {kills}.{then}"


def title(goals: Goals) -> str:
    position, new = goals.position, armies(goals.new_armies).replace(" ", " new ")
    if sources := sources_of(goals.reinforcements):
        new += f" ({sources})"
    settings = with_settings(position.rules).replace(", with ", " and ", 1)
    return f"Goals for {goals.player}, with {new}{settings}:"


def is_useful(row: GoalOdds) -> bool:
    return row.win >= _HOPELESS


def label(row: GoalOdds) -> str:
    if row.kind == "card":
        return f"win a card at {row.name}" if row.name else "win a card"
    return f"{_VERBS[row.kind]} {row.name}"


def cost(row: GoalOdds) -> str:
    return "" if row.mean_losses_if_won is None else f"{row.mean_losses_if_won:.1f}"


def gain(goals: Goals, row: GoalOdds) -> str:
    via = f"; kills {listing(row.via, 'and')} first" if row.via else ""
    if row.sets < goals.reinforcements.sets:
        via = f"; keeps your set{via}"
    if row.kind in ("continent", "break"):
        return f"{row.bonus} a turn" + " denied" * (row.kind == "break") + via
    cards = plural(row.cards, "card") if row.cards else "no cards"
    trade = f", forcing a trade for at least {row.forced_trade}"
    return cards + trade * bool(row.forced_trade) + via


def folded(goals: Goals) -> list[str]:
    """The hopeless goals in a line, apart from those that are proven impossible."""
    hopeless = [row for row in goals.goals if not is_useful(row)]
    return [
        f"{heading}: {listing(names, 'and', 12)}."
        for heading, is_proven in (("Under 1%", False), ("Cannot be done", True))
        if (names := [label(row) for row in hopeless if row.impossible == is_proven])
    ]


def notes(_goals: Goals) -> list[str]:
    return [
        "Each goal is taken alone, by the best orders found. Cost is the armies lost when it "
        "works, on average."
    ]
