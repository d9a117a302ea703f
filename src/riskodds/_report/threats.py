"""Threats in words. `wording` says it all, for both the terminal and the page."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace

from .._advice.threats.threats import Threat, Threats
from .._board.cards import sets_owed
from .._core.chances import percent
from .._core.names import listing, plural
from .._core.places import place
from .._core.result import Record, context
from .assumed import rules_line
from .style import Lines, Rows, Style, records
from .wording import Wording, paragraphs, small_print, top_lines
from .words import (
    GoalKeywords,
    capitalised,
    goal_words,
    keywords_of,
    options_for,
    unlisted_note,
    with_settings,
)

NOTABLE = 0.01
"""A threat that rounds to less than this is not listed."""
FLOOR = (
    "Each figure is a floor, since a better attack may exist. It counts one opponent's income, "
    "sets and kills, but no armies from pictured territories."
)
_MOST_GRAVE_SHOWN = 6
_LEAST_STACK, _MOST_STACKS_SHOWN = 4, 5
"""A plain territory matters only for its armies. Any other can be lost with little harm."""
_COLUMNS = ("opponent", "kind", "name", "win", "win_without_set", "win_with_set", "at", "via")


@dataclass(frozen=True, kw_only=True)
class ThreatRow(Record):
    """The worst threat to one thing, in words."""

    label: str
    sentence: str
    set_note: str = context()
    """How likely the opponent is to hold a set, where that changes the chance."""
    opponent: str
    goal: GoalKeywords
    chance: float
    chance_text: str
    is_grave: bool
    """Whether it is a win, a kill, a break, or the loss of a capital."""
    matters: bool
    """Whether it is grave, or is one of the stacks that have most to lose."""
    threat: Threat = context()


@dataclass(frozen=True, kw_only=True)
class ThreatsWording(Wording):
    """Threats in words. The closing lines name the kills and breaks that need not be feared."""

    rows: tuple[ThreatRow, ...]


def wording(threats: Threats) -> ThreatsWording:
    """Return every sentence and row of `risk threats`, for the terminal, page and plot to lay out.

    They tell a player what opponents could do to them next turn. There is one row for each thing at
    risk, with the likeliest threat to it. The closing lines say what need not be feared.
    """
    worst = worst_of_each(threats)
    stacks = _stacks_with_most_to_lose(threats, worst)
    return ThreatsWording(
        headline=f"{title(threats)}:",
        caution=unlisted_note(threats.position),
        rows=tuple(_row(threats, threat, is_large_stack=threat in stacks) for threat in worst),
        closing=_reassurances(threats),
        notes=(rules_line(threats.position), FLOOR) if threats.threats else (),
    )


def text(threats: Threats, style: Style) -> Lines:
    """Yield the lines that `risk threats` prints: what opponents could do to the player next turn.

    Grave threats, which are wins, kills, breaks and lost capitals, get a sentence each. Then come a
    table of stacks at risk, a table of the players, and how to ask for an attack's orders.
    """
    words = wording(threats)
    yield from top_lines(words, style)
    grave = [threat for threat in threats.threats if _is_grave(threat) and _is_notable(threat)]
    shown = grave if style.lesser_rows else _shortlist_of(grave)
    yield from paragraphs(map(sentence, shown), style)
    yield from paragraphs(words.closing, style)
    exposed = [row for row in words.rows if not row.is_grave]
    yield from _territory_lines(threats, exposed, style)
    yield ""
    yield from style.table(_player_table(threats), "<>>>>>")
    yield ""
    yield from small_print(words.notes, style)
    if words.rows:
        options = _options_for(threats, words.rows[0].threat)
        hint = f'For the orders behind one, ask "risk turn", as with {options}.'
        yield from small_print([hint], style)


def rows(threats: Threats, _style: Style) -> Rows:
    items = [threat.to_dict() | {"via": "+".join(threat.via) or None} for threat in threats.threats]
    return records(items, *_COLUMNS)


def title(threats: Threats) -> str:
    return f"Threats to {threats.player} next turn{with_settings(threats.position.rules)}"


def label(threats: Threats, threat: Threat) -> str:
    """Return a few words for what is threatened, such as "Peru (3)" or "Africa broken".

    They name the threat's row on the page, and its bar in the plot. A territory has its armies.
    """
    if threat.kind == "win":
        return "The game lost"
    subject = subject_of(threat.kind, threat.name)
    if threat.kind == "take":
        return f"{subject} ({threats.position.armies(threat.name)})"
    if threat.kind == "break":
        return f"{subject} broken"
    return f"{subject} eliminated"


def subject_of(kind: str, name: str) -> str:
    """Return what a threat is aimed at, to follow its verb in a sentence: "break" + "Africa".

    That is the game, a player, or a place. Only a place is marked for the page to translate.
    """
    if kind == "win":
        return "the game"
    return name if kind == "eliminate" else place(name)


def sentence(threat: Threat) -> str:
    """Return a sentence such as "Red breaks Africa at Egypt: 40%, or 85% with a set."

    It tells the player who could do what to them next turn, and how likely that is. It is used in
    the list of threats, and for the worst threat that an advised turn leaves.
    """
    deed = f"{threat.kind}s {_subject(threat)}"
    if threat.kind == "win":
        deed += f", if they {goal_words(replace(threat.goal, wins_by=None))}"
    if threat.at:
        deed += f" at {place(threat.at)}"
    if threat.via:
        deed += f", by killing {listing(threat.via, 'and')} first"
    chance = percent(threat.win_without_set, 0)
    if _set_matters(threat):
        chance += f", or {_chance_with_set(threat)} with a set"
    return f"{capitalised(threat.opponent)} {deed}: {chance}."


def worst_of_each(threats: Threats) -> list[Threat]:
    """Return the likeliest threat to each territory, continent or player, unless it is tiny.

    Several opponents may threaten the same thing, but the report has one row for it. The threats
    come with the likeliest first, so the first one met is kept.
    """
    worst: dict[tuple[str, str], Threat] = {}
    for threat in threats.threats:
        if _is_notable(threat):
            worst.setdefault((threat.kind, threat.name), threat)
    return list(worst.values())


def _subject(threat: Threat) -> str:
    subject = subject_of(threat.kind, threat.name)
    return f"the capital {subject}" if threat.is_to_a_capital else subject


def _shortlist_of(grave: Sequence[Threat]) -> list[Threat]:
    """Return the grave threats that `risk threats` prints without `--all`, in the same order.

    `grave` has wins, kills, breaks and lost capitals, the likeliest first. The likeliest threat to
    each thing is always kept. Other opponents' threats to it are kept only while the list is short.
    """
    likeliest = {(threat.kind, threat.name): threat for threat in reversed(grave)}.values()
    rest = [threat for threat in grave if threat not in likeliest]
    room = max(_MOST_GRAVE_SHOWN - len(likeliest), 0)
    left_out = rest[room:]
    return [threat for threat in grave if threat not in left_out]


def _stacks_with_most_to_lose(threats: Threats, worst: Sequence[Threat]) -> list[Threat]:
    """Return the threats to the few large stacks with most at stake: chance times armies.

    `worst` has the likeliest threat to each thing. Almost any border can be taken, so of ordinary
    territories the report picks out only these. Grave threats, such as kills, are shown anyway.
    """
    armies = threats.position.armies
    stacks = [
        threat for threat in worst if not _is_grave(threat) and armies(threat.name) >= _LEAST_STACK
    ]
    stacks.sort(key=lambda threat: threat.win * armies(threat.name), reverse=True)
    return stacks[:_MOST_STACKS_SHOWN]


def _row(threats: Threats, threat: Threat, *, is_large_stack: bool) -> ThreatRow:
    """Return one threat in words, as a row for the terminal, the page and the plot of threats.

    The row `matters`, and so is shown without being asked for, if the threat is grave (a win, a
    kill, a break or a lost capital) or is to one of the player's large stacks with most to lose.
    """
    return ThreatRow(
        label=label(threats, threat),
        sentence=sentence(threat),
        set_note=_set_note(threats, threat),
        opponent=threat.opponent,
        goal=keywords_of(threat.goal),
        chance=threat.win,
        chance_text=percent(threat.win, 0),
        is_grave=_is_grave(threat),
        matters=_is_grave(threat) or is_large_stack,
        threat=threat,
    )


def _set_note(threats: Threats, threat: Threat) -> str:
    """Return how likely a threat's opponent is to hold a set of cards, as in "They have one."

    The page adds this to a threat that has one chance with a set and another without, so that the
    player knows which to believe. It is empty if a set makes no visible difference.
    """
    if not _set_matters(threat):
        return ""
    set_chances = {opponent.name: opponent.set_chance for opponent in threats.opponents}
    set_chance = set_chances[threat.opponent]
    return f"A set is {percent(set_chance, 0)} likely." if set_chance < 1 else "They have one."


def _reassurances(threats: Threats) -> tuple[str, ...]:
    """Return sentences on what need not be feared, which close the report on a player's threats.

    There is one for each win, kill, break or capital that no opponent has a notable chance of. It
    says "nobody can" only if every chance is 0, and otherwise that no attack was found.
    """
    if not threats.opponents:
        return (f"{threats.player} has no opponent on the board.",)
    attempts_by_deed: dict[str, list[Threat]] = {}
    for threat in filter(_is_grave, threats.threats):
        attempts_by_deed.setdefault(f"{threat.kind} {_subject(threat)}", []).append(threat)
    sentences = []
    for deed, attempts in attempts_by_deed.items():
        if not any(attempt.win for attempt in attempts):
            sentences.append(f"With these armies, nobody can {deed}.")
        elif not any(_is_notable(attempt) for attempt in attempts):
            sentences.append(f"No attack was found with a {NOTABLE:.0%} chance to {deed}.")
    return tuple(sentences)


def _is_grave(threat: Threat) -> bool:
    return threat.kind != "take" or threat.is_to_a_capital


def _is_notable(threat: Threat) -> bool:
    return (threat.win_with_set or threat.win) >= NOTABLE / 2  # That much is shown as 1%.


def _chance_with_set(threat: Threat) -> str:
    return "" if threat.win_with_set is None else percent(threat.win_with_set, 0)


def _set_matters(threat: Threat) -> bool:
    """Return whether a set of cards changes the opponent's chance, once both are rounded.

    If not, a threat's sentence gives one figure, and avoids saying "40%, or 40% with a set".
    """
    if threat.win_with_set is None:
        return False
    return _chance_with_set(threat) != percent(threat.win_without_set, 0)


def _territory_lines(threats: Threats, exposed: Sequence[ThreatRow], style: Style) -> Lines:
    """Yield the part of `risk threats` about ordinary territories that could be taken next turn.

    Of those `exposed`, only the stacks with most to lose are in the table. The rest are just
    counted, to keep the report short, unless `--all` sets `style.lesser_rows`.
    """
    shown = [row.threat for row in exposed if row.matters or style.lesser_rows]
    if shown:
        yield ""
        yield from style.table(_territory_table(threats, shown), "<><>>")
    if left_out := len(exposed) - len(shown):
        lesser = plural(left_out, "lesser territory", "lesser territories")
        yield from small_print([f"{lesser} could be taken; --all lists every threat."], style)


def _territory_table(threats: Threats, shown: Sequence[Threat]) -> list[tuple[object, ...]]:
    """Return the table in `risk threats` of the player's territories that could be taken.

    A row has the armies there, the likeliest opponent to take it, and their chance without a set of
    cards and with one. The last column is blank if none of them can hold a set.
    """
    may_have_set = any(threat.win_with_set is not None for threat in shown)
    header = "Territory", "Armies", "Worst threat", "Taken", "With a set" if may_have_set else ""
    table = [
        (
            threat.name,
            threats.position.armies(threat.name),
            threat.opponent,
            percent(threat.win_without_set, 0),
            _chance_with_set(threat),
        )
        for threat in shown
    ]
    return [header, *table]


def _player_table(threats: Threats) -> list[tuple[object, ...]]:
    """Return the table in `risk threats` of what each player has, the threatened player first.

    Income, cards and the chance of holding a set show where the opponents' armies would come from.
    """
    table: list[tuple[object, ...]] = [
        ("Player", "Territories", "Armies", "Income", "Cards", "Has a set")
    ]
    for player in (threats.standing, *threats.opponents):
        has_set = percent(player.set_chance, 0) if player.cards else ""
        table.append(
            (player.name, player.territories, player.armies, player.income, player.cards, has_set)
        )
    return table


def _options_for(threats: Threats, threat: Threat) -> str:
    """Return the options of `risk turn` that ask for the attack behind this threat.

    `risk threats` prints them as a hint, for a player who wants to see the opponent's orders. The
    new armies are fixed at the opponent's income, to match the chance without a set, unless the
    opponent has so many cards that they must trade.
    """
    position = threats.position
    options = f"--player {shlex.quote(threat.opponent)} {options_for(threat.goal)}"
    if sets_owed(position.cards(threat.opponent), position.game):
        return options
    return f"{options} --reinforce {position.income(threat.opponent)}"
