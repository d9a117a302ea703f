"""The table of goals in words. `wording` says it all, for both the terminal and the page."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, fields

from .._advice.goals import GoalOdds, Goals, Sweep
from .._board.goals import Goal
from .._core.chances import percent
from .._core.names import listing, plural
from .._core.result import Record, context
from .estimates import about, estimate_note
from .new_armies import new_armies, sources_of
from .places import place
from .style import Lines, Rows, Style, records
from .wording import Wording, paragraphs, small_print, top_lines
from .words import GoalKeywords, capitalised, keywords_of, unlisted_note, with_settings

_HOPELESS = 0.01
"""A goal with less chance than this is left out of the table, and only named."""
_MOST_HOPELESS_NAMED = 12
_HOW_TO_READ = (
    "Each goal is taken alone, by the best orders found. Cost is the armies lost when it "
    "works, on average."
)


@dataclass(frozen=True, kw_only=True)
class GoalRow(Record):
    """One goal, or one sweep, in words. A figure that is not known is empty."""

    label: str
    goal: GoalKeywords
    """What to ask for, to get its orders."""
    chance: float
    chance_text: str
    cost: str
    gain: str
    estimate: str
    is_sweep: bool
    odds: GoalOdds | Sweep = context()


@dataclass(frozen=True, kw_only=True)
class GoalsWording(Wording):
    """The table of goals in words."""

    rows: tuple[GoalRow, ...]
    """The sweeps, and then the goals that have a fair chance."""
    hopeless: tuple[GoalRow, ...]
    staying_put: str
    """The estimate with no attack, if there is one."""


def wording(goals: Goals) -> GoalsWording:
    """Return all that is said about a table of goals."""
    sweeps = [_sweep_row(sweep) for sweep in goals.sweeps]
    useful = [_goal_row(goals, odds) for odds in goals.goals if odds.win >= _HOPELESS]
    hopeless = [_goal_row(goals, odds) for odds in goals.goals if odds.win < _HOPELESS]
    return GoalsWording(
        headline=_headline(goals),
        caution=unlisted_note(goals.position),
        rows=(*sweeps, *useful),
        hopeless=tuple(hopeless),
        staying_put=about(goals.estimate_if_passing),
        notes=(_HOW_TO_READ, estimate_note(goals.position)),
    )


def text(goals: Goals, style: Style) -> Lines:
    words = wording(goals)
    yield from top_lines(words, style)
    if goals.sweeps:
        yield from paragraphs((_sweep_sentence(goals, sweep) for sweep in goals.sweeps), style)
        yield ""
    if single_goals := [row for row in words.rows if not row.is_sweep]:
        yield from style.table(_table(goals, single_goals, words.staying_put), "<>>><")
        yield ""
    yield from paragraphs([*_hopeless_sentences(goals), *words.closing], style)
    yield from small_print(words.notes, style)
    if words.rows:
        options = _options_for(words.rows[0].odds)
        yield from small_print(
            [f'For the orders, ask "risk turn" the same, with {options}.'], style
        )


def rows(goals: Goals, _style: Style) -> Rows:
    sweeps = [
        sweep.to_dict() | {"kind": "sweep", "name": "+".join(sweep.names)} for sweep in goals.sweeps
    ]
    single_goals = [odds.to_dict() | {"via": "+".join(odds.via) or None} for odds in goals.goals]
    columns = [field.name for field in fields(GoalOdds)]
    return records([*sweeps, *single_goals], *columns)


def _headline(goals: Goals) -> str:
    armies = new_armies(goals.new_armies)
    if sources := sources_of(goals.reinforcements):
        armies += f" ({sources})"
    settings = with_settings(goals.position.rules, joint=" and ")
    return f"Goals for {goals.player}, with {armies}{settings}:"


def _goal_row(goals: Goals, odds: GoalOdds) -> GoalRow:
    losses = odds.mean_losses_if_won
    return GoalRow(
        label=capitalised(_label(odds)),
        goal=keywords_of(Goal.of(odds.kind, odds.name)),
        chance=odds.win,
        chance_text="cannot" if odds.impossible else percent(odds.win),
        cost="" if losses is None else f"{losses:.1f}",
        gain=_gain(goals, odds),
        estimate=about(odds.estimate),
        is_sweep=False,
        odds=odds,
    )


def _sweep_row(sweep: Sweep) -> GoalRow:
    victims = ", then ".join(sweep.names)
    return GoalRow(
        label=f"Win the game: eliminate {victims}" if sweep.wins_game else f"Eliminate {victims}",
        goal=keywords_of(Goal(victims=sweep.names)),
        chance=sweep.win,
        chance_text=percent(sweep.win),
        cost="",
        gain=f"a sweep of {len(sweep.names)} players in one turn",
        estimate=about(sweep.estimate),
        is_sweep=True,
        odds=sweep,
    )


def _sweep_sentence(goals: Goals, sweep: Sweep) -> str:
    means = f"eliminating {', then '.join(sweep.names)}"
    if sweep.sets < goals.reinforcements.sets:
        means = f"keeping your set and {means}"
    outcome = "wins the game" if sweep.wins_game else "is open"
    sentence = f"A sweep {outcome}: {percent(sweep.win)}, by {means}."
    if sweep.estimate is None:
        return sentence
    return f"{sentence} Then wins: {about(sweep.estimate)}."


def _label(odds: GoalOdds) -> str:
    if odds.name is None:
        return "win a card"
    if odds.kind == "eliminate":
        return f"eliminate {odds.name}"
    verbs = {"continent": "take", "break": "break", "card": "win a card at"}
    return f"{verbs[odds.kind]} {place(odds.name)}"


def _gain(goals: Goals, odds: GoalOdds) -> str:
    """Return what a goal brings, and anything unusual about how it is reached."""
    parts = [_prize(odds)]
    if odds.sets < goals.reinforcements.sets:
        parts.append("keeps your set")
    if odds.via:
        parts.append(f"kills {listing(odds.via, 'and')} first")
    return "; ".join(parts)


def _prize(odds: GoalOdds) -> str:
    if odds.kind == "continent":
        return f"{odds.bonus} a turn"
    if odds.kind == "break":
        return f"{odds.bonus} a turn denied"
    cards = plural(odds.cards, "card") if odds.cards else "no cards"
    if odds.forced_trade:
        return f"{cards}, forcing a trade for at least {odds.forced_trade}"
    return cards


def _table(goals: Goals, goal_rows: Sequence[GoalRow], staying_put: str) -> list[tuple[str, ...]]:
    """Return the terminal's table. Staying put is ranked too, so worse goals are seen to be bad."""
    table: list[tuple[str, ...]] = [
        (row.label, row.chance_text, row.estimate, row.cost, row.gain) for row in goal_rows
    ]
    estimate_to_beat = goals.estimate_if_passing
    if estimate_to_beat is None:
        return [("Goal", "Chance", "", "Cost", "Gain"), *table]
    better_rows = [row for row in goal_rows if (row.odds.estimate or 0) > estimate_to_beat]
    table.insert(len(better_rows), ("Stay put", "", staying_put, "", ""))
    return [("Goal", "Chance", "Then wins", "Cost", "Gain"), *table]


def _hopeless_sentences(goals: Goals) -> list[str]:
    """Return a sentence for the unlikely goals, and another for those proven impossible."""
    hopeless = [odds for odds in goals.goals if odds.win < _HOPELESS]
    labels_by_heading = {
        "Under 1%": [_label(odds) for odds in hopeless if not odds.impossible],
        "Cannot be done": [_label(odds) for odds in hopeless if odds.impossible],
    }
    return [
        f"{heading}: {listing(labels, 'and', most=_MOST_HOPELESS_NAMED)}."
        for heading, labels in labels_by_heading.items()
        if labels
    ]


def _options_for(odds: GoalOdds | Sweep) -> str:
    """Return the options of `risk turn` that ask for this goal."""
    if isinstance(odds, Sweep):
        return " ".join(f"--eliminate {shlex.quote(victim)}" for victim in odds.names)
    if odds.kind == "card":
        return "--card"
    return f"--{odds.kind} {shlex.quote(odds.name or '')}"
