"""Luck in words."""

from .._advice.luck import BattleLuck, Luck
from .._core.names import plural
from .style import Lines, Rows, Style, records
from .words import percentile, with_settings

_VERDICTS = (
    (1, "outrageously unlucky"),
    (10, "very unlucky"),
    (30, "unlucky"),
    (70, "neither lucky nor unlucky"),
    (90, "lucky"),
    (99, "very lucky"),
    (101, "outrageously lucky"),
)


def text(luck: Luck, style: Style) -> Lines:
    yield from [*style.heading(sentence(luck)), ""]
    yield from style.table(player_table(luck), "<>><")
    if luck._of_game:
        yield ""
        for line in extremes(luck):
            yield from style.wrap(line, "  ")
    yield ""
    for note in luck.notes:
        yield from style.caution(note)
    yield from style.note(footnote(luck), "  ")


def rows(luck: Luck, _style: Style) -> Rows:
    return records(player.to_dict() for player in luck.players)


def sentence(luck: Luck) -> str:
    """The verdict, fit to send to the winner."""
    if luck._of_game:
        best, worst = (pick(luck.players, key=lambda p: p.percentile) for pick in (max, min))
        over = f"Over {plural(len(luck.battles), 'battle')}{with_settings(luck.rules)}"
        if best is worst:
            return f"{over}, nobody was luckier than anybody else."
        return (
            f"{over}, {best.name} had the best dice, {_armies(best.luck)}, "
            f"and {worst.name} the worst, {_armies(worst.luck)}."
        )
    battle = luck.battles[0]
    return (
        f"{_fought(battle)}{with_settings(luck.rules)}: "
        f"the attacker was {verdict(battle.percentile)}, "
        f"{_armies(battle.luck)}, at percentile {percentile(battle.percentile, 2)}."
    )


def verdict(value: float) -> str:
    return next(words for below, words in _VERDICTS if value < below)


def player_table(luck: Luck) -> list[tuple[str, str, str, str]]:
    players = sorted(luck.players, key=lambda p: -p.percentile) if luck._of_game else luck.players
    return [("Player", "Percentile", "Luck in armies", "Verdict")] + [
        (p.name, percentile(p.percentile, 2), f"{p.luck:+z.2f}", verdict(p.percentile))
        for p in players
    ]


def extremes(luck: Luck) -> list[str]:
    """The luckiest and the unluckiest attack of the game."""
    best, worst = (pick(luck.battles, key=lambda b: b.percentile) for pick in (max, min))
    return [
        f"{label} attack: {b.attacker} on {b.defender}{f' (line {b.line})' if b.line else ''}. "
        f"{_fought(b)}: percentile {percentile(b.percentile, 2)}, {_armies(b.luck)}."
        for label, b in (("Luckiest", best), ("Unluckiest", worst))
    ]


def footnote(luck: Luck) -> str:
    note = "The percentile is how often the dice would have done worse, ties counting half."
    if any(battle.broken_off for battle in luck.battles):
        note += " A battle broken off counts what its rolls did to the prospects of fighting on."
    return note


def running_luck(luck: Luck) -> dict[str, list[tuple[int, float]]]:
    """For each player: the number of each of their battles, and their luck so far."""
    lines: dict[str, list[tuple[int, float]]] = {player.name: [(0, 0.0)] for player in luck.players}
    for number, battle in enumerate(luck.battles, start=1):
        for name, gain in (battle.attacker, battle.luck), (battle.defender, -battle.luck):
            if name in lines:  # A game's neutral is not.
                lines[name].append((number, lines[name][-1][1] + gain))
    return {name: [*line, (len(luck.battles), line[-1][1])] for name, line in lines.items()}


def _fought(battle: BattleLuck) -> str:
    ending = "was broken off" if battle.broken_off else "ended"
    left = f"{battle.attackers_left} v {battle.defenders_left}"
    return f"{battle.attackers} v {battle.defenders} {ending} at {left}"


def _armies(luck: float) -> str:
    if abs(luck) < 0.005:
        return "just as expected"
    return f"{abs(luck):.2f} armies {'above' if luck > 0 else 'below'} expectation"
