"""Threats in words. `wording` says it all, for both the terminal and the page."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass

from .._advice.threats.threats import Threat, Threats
from .._board.cards import sets_owed
from .._board.goals import Goal
from .._core.chances import percent
from .._core.names import listing
from .._core.result import Record, context
from .places import place
from .style import Lines, Rows, Style, records
from .wording import Wording, paragraphs, small_print, top_lines
from .words import GoalKeywords, capitalised, keywords_of, unlisted_note, with_settings

NOTABLE = 0.01
"""A threat that rounds to less than this is not listed."""
FLOOR = (
    "Each figure is a floor, since a better attack may exist. It counts one opponent's income, "
    "sets and kills, but no armies from pictured territories or capitals."
)
_MOST_GRAVE_SHOWN = 6
_MOST_TERRITORIES_SHOWN = 12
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
    """Whether it is a kill or a break."""
    threat: Threat = context()


@dataclass(frozen=True, kw_only=True)
class ThreatsWording(Wording):
    """Threats in words. The closing lines name the kills and breaks that need not be feared."""

    rows: tuple[ThreatRow, ...]


def wording(threats: Threats) -> ThreatsWording:
    """Return all that is said about the threats to a player."""
    return ThreatsWording(
        headline=f"{title(threats)}:",
        caution=unlisted_note(threats.position),
        rows=tuple(_row(threats, threat) for threat in worst_of_each(threats)),
        closing=_reassurances(threats),
        notes=(FLOOR,) if threats.threats else (),
    )


def text(threats: Threats, style: Style) -> Lines:
    words = wording(threats)
    yield from top_lines(words, style)
    grave = [threat for threat in threats.threats if _is_grave(threat) and _is_notable(threat)]
    yield from paragraphs(map(sentence, grave[:_MOST_GRAVE_SHOWN]), style)
    yield from paragraphs(words.closing, style)
    exposed = [row.threat for row in words.rows if not row.is_grave]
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
    """Return a few words for what is threatened, such as "Peru (3)" or "Africa broken"."""
    subject = subject_of(threat.kind, threat.name)
    if threat.kind == "take":
        return f"{subject} ({threats.position.armies(threat.name)})"
    if threat.kind == "break":
        return f"{subject} broken"
    return f"{subject} eliminated"


def subject_of(kind: str, name: str) -> str:
    """Return the name of what a threat of this kind is to, marked unless it is a player's."""
    return name if kind == "eliminate" else place(name)


def sentence(threat: Threat) -> str:
    """Return a sentence such as "Red breaks Africa at Egypt: 40%, or 85% with a set." """
    deed = f"{threat.kind}s {subject_of(threat.kind, threat.name)}"
    if threat.at:
        deed += f" at {place(threat.at)}"
    if threat.via:
        deed += f", by killing {listing(threat.via, 'and')} first"
    chance = percent(threat.win_without_set, 0)
    if _set_matters(threat):
        chance += f", or {_chance_with_set(threat)} with a set"
    return f"{capitalised(threat.opponent)} {deed}: {chance}."


def worst_of_each(threats: Threats) -> list[Threat]:
    """Return the likeliest threat to each thing, if it is notable, in the order of the threats."""
    worst: dict[tuple[str, str], Threat] = {}
    for threat in threats.threats:
        if _is_notable(threat):
            worst.setdefault((threat.kind, threat.name), threat)
    return list(worst.values())


def _row(threats: Threats, threat: Threat) -> ThreatRow:
    return ThreatRow(
        label=label(threats, threat),
        sentence=sentence(threat),
        set_note=_set_note(threats, threat),
        opponent=threat.opponent,
        goal=keywords_of(Goal.of(threat.kind, threat.name)),
        chance=threat.win,
        chance_text=percent(threat.win, 0),
        is_grave=_is_grave(threat),
        threat=threat,
    )


def _set_note(threats: Threats, threat: Threat) -> str:
    if not _set_matters(threat):
        return ""
    set_chances = {opponent.name: opponent.set_chance for opponent in threats.opponents}
    set_chance = set_chances[threat.opponent]
    return f"A set is {percent(set_chance, 0)} likely." if set_chance < 1 else "They have one."


def _reassurances(threats: Threats) -> tuple[str, ...]:
    """Return a sentence for each kill or break that no opponent has a notable chance of."""
    if not threats.opponents:
        return (f"{threats.player} has no opponent on the board.",)
    attempts_by_deed: dict[str, list[Threat]] = {}
    for threat in filter(_is_grave, threats.threats):
        deed = f"{threat.kind} {subject_of(threat.kind, threat.name)}"
        attempts_by_deed.setdefault(deed, []).append(threat)
    sentences = []
    for deed, attempts in attempts_by_deed.items():
        if not any(attempt.win for attempt in attempts):
            sentences.append(f"With these armies, nobody can {deed}.")
        elif not any(_is_notable(attempt) for attempt in attempts):
            sentences.append(f"No attack was found with a {NOTABLE:.0%} chance to {deed}.")
    return tuple(sentences)


def _is_grave(threat: Threat) -> bool:
    return threat.kind != "take"


def _is_notable(threat: Threat) -> bool:
    return (threat.win_with_set or threat.win) >= NOTABLE / 2  # That much is shown as 1%.


def _chance_with_set(threat: Threat) -> str:
    return "" if threat.win_with_set is None else percent(threat.win_with_set, 0)


def _set_matters(threat: Threat) -> bool:
    """Return whether the chance with a set reads differently from the chance without one."""
    if threat.win_with_set is None:
        return False
    return _chance_with_set(threat) != percent(threat.win_without_set, 0)


def _territory_lines(threats: Threats, exposed: Sequence[Threat], style: Style) -> Lines:
    """Yield the table of the territories that may be taken, if there are any."""
    if not exposed:
        return
    shown = exposed if style.every_row else exposed[:_MOST_TERRITORIES_SHOWN]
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
    yield ""
    yield from style.table([header, *table], "<><>>")
    if left_out := len(exposed) - len(shown):
        yield from small_print([f"And {left_out} more; --all lists them."], style)


def _player_table(threats: Threats) -> list[tuple[object, ...]]:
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
    """Return the options of `risk turn` that ask for the attack behind this threat."""
    position = threats.position
    options = shlex.join(["--player", threat.opponent, f"--{threat.kind}", threat.name])
    if sets_owed(position.cards(threat.opponent), position.game):
        return options
    return f"{options} --reinforce {position.income(threat.opponent)}"
