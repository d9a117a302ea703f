"""Threats in words."""

import shlex

from .._advice.threats.threats import Standing, Threat, Threats
from .._board.cards import sets_owed
from .._core.chances import percent
from .._core.names import listing
from .style import Lines, Rows, Style, records
from .words import unlisted_note, with_settings

NOTABLE = 0.01
FLOOR = (
    "Each figure is a floor, since a better attack may exist. It counts one opponent's income, "
    "sets and kills, but no armies from pictured territories or capitals."
)
_MOST_LEADS, _MOST_TERRITORIES = 6, 12
_OPTIONS = {"eliminate": "--eliminate", "break": "--break", "take": "--take"}


def text(found: Threats, style: Style) -> Lines:
    yield from [
        *style.heading(f"{title(found)}:"),
        *style.caution(unlisted_note(found.position)),
        "",
    ]
    for line in leads(found):
        yield from style.wrap(line, "  ")
    exposed = [threat for threat in worst_of_each(found) if threat.kind == "take"]
    if shown := exposed[: None if style.every_row else _MOST_TERRITORIES]:
        yield from ["", *style.table(_territory_table(found, shown), "<><>>")]
    if len(shown) < len(exposed):
        yield from style.note(f"And {len(exposed) - len(shown)} more; --all lists them.", "  ")
    yield from ["", *style.table(player_table(found), "<>>>>>"), ""]
    if found.threats:
        yield from style.note(FLOOR, "  ")
    for threat in worst_of_each(found)[:1]:
        position = found.position
        options = shlex.join(["--player", threat.opponent, _OPTIONS[threat.kind], threat.name])
        if not sets_owed(position.cards(threat.opponent), position.game):
            options += f" --reinforce {position.income(threat.opponent)}"
        yield from style.note(
            f'For the orders behind one, ask "risk turn", as with {options}.', "  "
        )


def rows(found: Threats, _style: Style) -> Rows:
    return records(
        (threat.to_dict() | {"via": "+".join(threat.via) or None} for threat in found.threats),
        *("opponent", "kind", "name", "win", "win_without_set", "win_with_set", "at", "via"),
    )


def title(found: Threats) -> str:
    return f"Threats to {found.player} next turn{with_settings(found.position.rules)}"


def leads(found: Threats) -> list[str]:
    """The kills and breaks that matter, and a word on those that do not."""
    grave = [threat for threat in found.threats if threat.kind != "take" and _matters(threat)]
    return [*map(sentence, grave[:_MOST_LEADS]), *quiet(found)]


def quiet(found: Threats) -> list[str]:
    grave, lines = [threat for threat in found.threats if threat.kind != "take"], []
    for kind, name in dict.fromkeys((threat.kind, threat.name) for threat in grave):
        alike = [threat for threat in grave if (threat.kind, threat.name) == (kind, name)]
        if not any(threat.win for threat in alike):
            lines.append(f"With these armies, nobody can {kind} {name}.")
        elif not any(map(_matters, alike)):
            lines.append(f"No attack was found with a {NOTABLE:.0%} chance to {kind} {name}.")
    return lines if found.opponents else [f"{found.player} has no opponent on the board."]


def label(found: Threats, threat: Threat) -> str:
    if threat.kind == "take":
        return f"{threat.name} ({found.position.armies(threat.name)})"
    return f"{threat.name} {'broken' if threat.kind == 'break' else 'eliminated'}"


def sentence(threat: Threat) -> str:
    place = f" at {threat.at}" if threat.at else ""
    chance = percent(threat.win_without_set, 0)
    if other := with_a_set(threat):
        chance += f", or {other} with a set"
    if threat.via:
        place += f", by killing {listing(threat.via, 'and')} first"
    opponent = threat.opponent[0].upper() + threat.opponent[1:]
    return f"{opponent} {threat.kind}s {threat.name}{place}: {chance}."


def with_a_set(threat: Threat) -> str:
    """The chance with a set, or nothing where it reads the same as without."""
    shown = "" if threat.win_with_set is None else percent(threat.win_with_set, 0)
    return "" if shown == percent(threat.win_without_set, 0) else shown


def worst_of_each(found: Threats) -> list[Threat]:
    """The likeliest threat to each thing, where it matters, in the order of the threats."""
    worst: dict[tuple[str, str], Threat] = {}
    for threat in filter(_matters, found.threats):
        worst.setdefault((threat.kind, threat.name), threat)
    return list(worst.values())


def player_table(found: Threats) -> list[tuple[object, ...]]:
    def cells(one: Standing) -> tuple[object, ...]:
        has_set = percent(one.set_chance, 0) if one.cards else ""
        return one.name, one.territories, one.armies, one.income, one.cards, has_set

    header = "Player", "Territories", "Armies", "Income", "Cards", "Has a set"
    return [header, *map(cells, (found.standing, *found.opponents))]


def _matters(threat: Threat) -> bool:
    return (threat.win_with_set or threat.win) >= NOTABLE / 2  # That much is shown as 1%.


def _territory_table(found: Threats, shown: list[Threat]) -> list[tuple[object, ...]]:
    any_set = any(threat.win_with_set is not None for threat in shown)
    return [("Territory", "Armies", "Worst threat", "Taken", "With a set" * any_set)] + [
        (
            threat.name,
            found.position.armies(threat.name),
            threat.opponent,
            percent(threat.win_without_set, 0),
            "" if threat.win_with_set is None else percent(threat.win_with_set, 0),
        )
        for threat in shown
    ]
