"""The table of goals in words. `wording` says it all, for both the terminal and the page."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from .._advice.analysis.candidate import Candidate
from .._advice.goals import GoalOdds, Goals, Sweep
from .._advice.orders import fortify_of, placing_by_name
from .._board.goals import Goal
from .._board.winning import winner_of
from .._core.chances import percent
from .._core.names import listing, plural
from .._core.places import place
from .._core.result import Record, context
from .assumed import rules_line
from .estimates import NEAR_TIE_NOTE, about, estimate_note, is_visibly_above
from .new_armies import new_armies, sources_of
from .style import Lines, Rows, Style, records
from .wording import Wording, paragraphs, said, small_print, top_lines
from .words import (
    GoalKeywords,
    capitalised,
    goal_words,
    is_notably_likelier,
    keywords_of,
    options_for,
    placing,
    unlisted_note,
    with_settings,
)

_HOPELESS = 0.05
"""A goal with less chance than this is left out of the table, unless it wins the game."""
_COLUMNS = (
    *("kind", "name", "win", "mean_losses_if_won", "bonus", "cards"),
    *("forced_trade", "impossible", "via", "estimate", "sets"),
)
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
    is_win: bool = False
    unrounded_estimate: float = context()
    planned_goal: Goal = context()


@dataclass(frozen=True, kw_only=True)
class GoalsWording(Wording):
    """The table of goals in words."""

    rows: tuple[GoalRow, ...]
    """Any win, the sweeps, and then the goals that have a fair chance."""
    hopeless: tuple[GoalRow, ...]
    no_attack: GoalRow | None
    """The turn with no attack, if it has an estimate."""
    rows_above_no_attack: int
    """No attack is ranked among the rows, to show which goals do harm."""


def wording(goals: Goals) -> GoalsWording:
    """Return every sentence and row of `risk goals`, for the terminal and the page to lay out.

    The table lets a player compare what they could try this turn. Wins come first, then sweeps,
    then the goals with a fair chance. Hopeless goals are kept apart, to be shown on request.
    """
    wins = [_goal_row(goals, odds) for odds in goals.goals if odds.kind == "win"]
    others = [_goal_row(goals, odds) for odds in goals.goals if odds.kind != "win"]
    # A sweep that wins the game is the same plan as the win.
    sweeps = [_sweep_row(goals, sweep) for sweep in goals.sweeps if not (wins and sweep.wins_game)]
    useful = [row for row in others if row.chance >= _HOPELESS]
    hopeless = [row for row in others if row.chance < _HOPELESS]
    shown = (*wins, *sweeps, *useful)
    no_attack = _no_attack_row(goals)
    return GoalsWording(
        headline=_headline(goals),
        caution=unlisted_note(goals.position),
        summary=said(_advised_sentence(goals)),
        rows=shown,
        hopeless=tuple(hopeless),
        no_attack=no_attack,
        rows_above_no_attack=_rows_above(no_attack, shown) if no_attack else len(shown),
        notes=said(
            rules_line(goals.position),
            _HOW_TO_READ,
            _near_tie_note(goals),
            estimate_note(goals.position),
        ),
    )


def text(goals: Goals, style: Style) -> Lines:
    """Yield the lines that `risk goals` prints: a table of what the player could try this turn.

    Hopeless goals are only counted, unless `--all` sets `style.lesser_rows`. The last line says how
    to ask for the orders of the top goal.
    """
    words = wording(goals)
    yield from top_lines(words, style)
    shown = [*words.rows, *(words.hopeless if style.lesser_rows else ())]
    if shown:
        yield from style.table(_table(shown, words.no_attack), "<>>><")
        yield ""
    if words.hopeless and not style.lesser_rows:
        yield from paragraphs([_hopeless_sentence(words)], style)
    yield from paragraphs(words.closing, style)
    yield from small_print(words.notes, style)
    if words.rows:
        options = options_for(words.rows[0].planned_goal)
        yield from small_print(
            [f'For the orders, ask "risk turn" the same, with {options}.'], style
        )


def rows(goals: Goals, _style: Style) -> Rows:
    """Return a row for each sweep and then each single goal, for CSV or a data frame.

    Several players in one cell are joined by "+". `via` has those who are killed on the way.
    """
    sweeps = [
        sweep.to_dict() | {"kind": "sweep", "name": "+".join(sweep.names)} for sweep in goals.sweeps
    ]
    single_goals = [odds.to_dict() | {"via": "+".join(odds.via) or None} for odds in goals.goals]
    return records([*sweeps, *single_goals], *_COLUMNS)


def _headline(goals: Goals) -> str:
    """Return the heading of the table of goals, such as "Goals for red, with 7 new armies:".

    It names the new armies, where they come from and any unusual dice, since every chance in the
    table depends on them.
    """
    armies = new_armies(goals.new_armies)
    if sources := sources_of(goals.reinforcements):
        armies += f" ({sources})"
    settings = with_settings(goals.position.rules, joint=" and ")
    return f"Goals for {goals.player}, with {armies}{settings}:"


def _goal_row(goals: Goals, odds: GoalOdds) -> GoalRow:
    """Return one goal's row in the table of goals, which the terminal and the page both show.

    It has the goal's chance, its cost in armies, its gain and the estimate after it, so that the
    player can compare goals. It also has what to ask for to get the goal's orders.
    """
    losses = odds.mean_losses_if_won
    return GoalRow(
        label=capitalised(_label(odds)),
        goal=keywords_of(odds.goal),
        chance=odds.win,
        chance_text="cannot" if odds.impossible else percent(odds.win),
        cost="" if losses is None else f"{losses:.1f}",
        gain=_gain(goals, odds),
        estimate=about(odds.estimate),
        is_sweep=False,
        is_win=odds.kind == "win",
        unrounded_estimate=odds.estimate or 0,
        planned_goal=odds.goal,
    )


def _sweep_row(goals: Goals, sweep: Sweep) -> GoalRow:
    """Return a sweep's row in the table of goals, such as "Eliminate red, then blue".

    It has the same columns as a single goal's row, so that the player can compare the two. It says
    so if the sweep trades fewer sets at the start than the player could.
    """
    goal = Goal(victims=sweep.names)
    keeps_set = "; keeps your set" if sweep.sets < goals.reinforcements.sets else ""
    return GoalRow(
        label=f"Eliminate {', then '.join(sweep.names)}",
        goal=keywords_of(goal),
        chance=sweep.win,
        chance_text=percent(sweep.win),
        cost="",
        gain=f"a sweep of {len(sweep.names)} players{keeps_set}",
        estimate=about(sweep.estimate),
        is_sweep=True,
        unrounded_estimate=sweep.estimate or 0,
        planned_goal=goal,
    )


def _no_attack_row(goals: Goals) -> GoalRow | None:
    """Return the row "No attack" for the table of goals, or None if it has no estimate.

    It is the baseline: a goal with a lower estimate than this row does the player harm.
    """
    if goals.no_attack is None:
        return None
    return GoalRow(
        label="No attack",
        goal={},
        chance=1,
        chance_text="",
        cost="",
        gain=_layout_words(goals.no_attack),
        estimate=about(goals.no_attack.estimate),
        is_sweep=False,
        unrounded_estimate=goals.no_attack.estimate,
        planned_goal=Goal(),
    )


def _layout_words(no_attack: Candidate) -> str:
    """Return what a turn with no attack places and fortifies, such as "place 5 on Siam".

    The table of goals shows this in its row "No attack", so that the player knows how to play it.
    """
    position = no_attack.opening.state.position
    parts = []
    if no_attack.plan.placed:
        parts.append(placing(placing_by_name(position, no_attack.plan.placed)))
    for transfer in no_attack.if_won.transfers if no_attack.if_won else ():
        if move := fortify_of(position, transfer):
            parts.append(f"move {move.armies} from {place(move.source)} to {place(move.target)}")
    return "; ".join(parts)


def _advised_sentence(goals: Goals) -> str:
    """Return the sentence over the table of goals that says which turn is advised.

    It gives that turn's chance and estimate, so that the player need not work out the best choice
    from the table. It is empty if there is no advice, or the game is over.
    """
    advised = goals.advised
    if advised is None or winner_of(goals.position):
        return ""
    deed = "no attack"
    if advised.plan.orders:
        deed = f"to {goal_words(advised.goal)} ({percent(advised.win)}{_holding_back(goals)})"
    return (
        f"The advised turn is {deed}. Then {goals.player} wins {about(advised.estimate)} of games."
    )


def _holding_back(goals: Goals) -> str:
    """Return why the advised turn's chance is below that in its goal's row, or "" if it is not."""
    assert goals.advised is not None
    if not is_notably_likelier(goals.best_chance_of_advised_goal, goals.advised.win):
        return ""
    if goals.advised.opening.reinforcements.sets < goals.reinforcements.sets:
        return ", since it keeps the set"
    return ", since it does not go all out"


def _near_tie_note(goals: Goals) -> str:
    """Return a note on why the advised turn is not the one with the highest estimate, or "".

    In a near tie, a card and safety decide. Without the note, a higher figure in the table of goals
    would make the advice look like a mistake. A turn that goes for the win gets no note.
    """
    if goals.advised is None or goals.advised.goal.wins_by:
        return ""
    highest = max([goals.estimate_if_passing or 0, *(odds.estimate or 0 for odds in goals.goals)])
    return NEAR_TIE_NOTE if is_visibly_above(highest, goals.advised.estimate) else ""


def _label(odds: GoalOdds) -> str:
    """Return the name of a goal's row in the table of goals, such as "break Africa"."""
    if odds.kind == "win":
        return "win the game"
    if odds.name is None:
        return "win a card"
    if odds.kind == "eliminate":
        return f"eliminate {odds.name}"
    verbs = {"continent": "take", "break": "break", "card": "win a card at"}
    return f"{verbs[odds.kind]} {place(odds.name)}"


def _gain(goals: Goals, odds: GoalOdds) -> str:
    """Return the "Gain" cell of the table of goals, such as "3 a turn; kills red first".

    It says what the goal brings. It adds whether the plan keeps a set untraded, or kills anyone on
    the way, since the player would not guess either from the goal's name.
    """
    parts = [_prize(odds)]
    if odds.sets < goals.reinforcements.sets:
        parts.append("keeps your set")
    if odds.via and odds.kind != "win":
        parts.append(f"kills {listing(odds.via, 'and')} first")
    return "; ".join(parts)


def _prize(odds: GoalOdds) -> str:
    """Return what meeting a goal brings, for the "Gain" column of the table of goals.

    That is a continent's bonus won or denied, or the cards won, with any trade that they force. For
    a goal that wins the game, it is what must be done to win, such as "take Peru".
    """
    if odds.kind == "win":
        return goal_words(replace(odds.goal, wins_by=None))
    if odds.kind == "continent":
        return f"{odds.bonus} a turn"
    if odds.kind == "break":
        return f"{odds.bonus} a turn denied"
    cards = plural(odds.cards, "card") if odds.cards else "no cards"
    if odds.forced_trade:
        return f"{cards}, forcing a trade for at least {odds.forced_trade}"
    return cards


def _rows_above(no_attack: GoalRow, goal_rows: Sequence[GoalRow]) -> int:
    """Return the index at which the row "No attack" belongs among the rows of the table of goals.

    It goes after the last goal that has a higher estimate or wins the game. The player then sees
    that the goals below it are no better than staying put.
    """
    better = [
        index
        for index, row in enumerate(goal_rows)
        if row.unrounded_estimate > no_attack.unrounded_estimate or row.planned_goal.wins_by
    ]
    return better[-1] + 1 if better else 0


def _table(goal_rows: Sequence[GoalRow], no_attack: GoalRow | None) -> list[tuple[str, ...]]:
    """Return the header and the cells of the table of goals, as `risk goals` prints it.

    The row `no_attack` is ranked among the goals, to show which of them do harm. It is None where
    there are no estimates, and the column of estimates then has no heading.
    """
    ranked = list(goal_rows)
    if no_attack:
        ranked.insert(_rows_above(no_attack, goal_rows), no_attack)
    header = "Goal", "Chance", "Then wins" if no_attack else "", "Cost", "Gain"
    return [
        header,
        *((row.label, row.chance_text, row.estimate, row.cost, row.gain) for row in ranked),
    ]


def _hopeless_sentence(words: GoalsWording) -> str:
    count = len(words.hopeless)
    goals = plural(count, "other goal" if words.rows else "goal")
    return f"{goals} {'is' if count == 1 else 'are'} under {_HOPELESS:.0%}; --all lists every goal."
