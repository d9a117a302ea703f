"""Luck in words."""

from .._advice.luck import BattleLuck, Luck
from .._core.names import plural
from .style import Lines, Rows, Style, records
from .words import percentile, with_settings

NO_LUCK = "neither lucky nor unlucky"
_VERDICTS = (
    (1, "outrageously unlucky"),
    (10, "very unlucky"),
    (30, "unlucky"),
    (70, NO_LUCK),
    (90, "lucky"),
    (99, "very lucky"),
    (101, "outrageously lucky"),
)
"""Each verdict is for the percentiles below its number that no earlier verdict covers."""
_ROUNDS_TO_ZERO = 0.005


def text(luck: Luck, style: Style) -> Lines:
    """Yield the lines that `risk luck` prints: a verdict on the dice, and each player's luck.

    For a whole game, and not just one battle, they also name the luckiest and unluckiest attack.
    """
    yield from [*style.heading(sentence(luck)), ""]
    yield from style.table(player_table(luck), "<>><")
    if luck.is_of_game:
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
    """Return the verdict on the dice in one sentence, to head `risk luck` and its plot.

    The page shows it too. For a game it names the luckiest and the unluckiest player. For one
    battle it says how lucky the attacker was. It stands alone, so that a player can send it to the
    others.
    """
    if luck.is_of_game:
        best = max(luck.players, key=lambda player: player.percentile)
        worst = min(luck.players, key=lambda player: player.percentile)
        opening = f"Over {plural(len(luck.battles), 'battle')}{with_settings(luck.rules)}"
        if best is worst:
            return f"{opening}, nobody was luckier than anybody else."
        return (
            f"{opening}, {best.name} had the best dice, {_against_expectation(best.luck)}, "
            f"and {worst.name} the worst, {_against_expectation(worst.luck)}."
        )
    battle = luck.battles[0]
    return (
        f"{_how_it_ended(battle)}{with_settings(luck.rules)}: "
        f"the attacker was {verdict(battle.percentile)}, "
        f"{_against_expectation(battle.luck)}, at percentile {percentile(battle.percentile, 2)}."
    )


def verdict(value: float) -> str:
    """Return the words for a percentile, such as "very lucky" for 95."""
    return next(words for below, words in _VERDICTS if value < below)


def player_table(luck: Luck) -> list[tuple[str, str, str, str]]:
    """Return the table of each player's luck, header first, for `risk luck` and the page.

    A row has the percentile of the player's dice, their luck in armies, and a verdict such as "very
    lucky". In a game, the luckiest comes first.
    """
    players = list(luck.players)
    if luck.is_of_game:
        players.sort(key=lambda player: player.percentile, reverse=True)
    table = [("Player", "Percentile", "Luck in armies", "Verdict")]
    for player in players:
        rank = percentile(player.percentile, 2)
        table.append((player.name, rank, f"{player.luck:+z.2f}", verdict(player.percentile)))
    return table


def extremes(luck: Luck) -> list[str]:
    """Return a line on the luckiest attack of the game, and a line on the unluckiest.

    `risk luck` and the page show them under the players' totals, as the game's highlights.
    """
    best = max(luck.battles, key=lambda battle: battle.percentile)
    worst = min(luck.battles, key=lambda battle: battle.percentile)
    return [f"Luckiest attack: {_described(best)}", f"Unluckiest attack: {_described(worst)}"]


def _described(battle: BattleLuck) -> str:
    """Return who fought a battle, how it ended, and how lucky the attacker was.

    It follows "Luckiest attack:" or "Unluckiest attack:" in the report on a game's luck. It names
    the battle's line in the user's table of battles, if it has one, so that they can find it.
    """
    line = f" (line {battle.line})" if battle.line else ""
    return (
        f"{battle.attacker} on {battle.defender}{line}. {_how_it_ended(battle)}: "
        f"percentile {percentile(battle.percentile, 2)}, {_against_expectation(battle.luck)}."
    )


def footnote(luck: Luck) -> str:
    """Return the note under the table of luck, which tells the reader what a percentile means.

    If any attack was stopped before its end, the note also says how such a battle is judged.
    """
    note = "The percentile is how often the dice would have done worse, ties counting half."
    if any(battle.broken_off for battle in luck.battles):
        note += " A battle broken off counts what its rolls did to the prospects of fighting on."
    return note


def running_luck(luck: Luck) -> dict[str, list[tuple[int, float]]]:
    """Return the points of each player's line in a plot: a battle's number, and the luck so far.

    Every line starts at 0 and runs on to the game's last battle.

    A battle's luck is added to its attacker's total and taken from its defender's. The plot of
    `risk luck` and the page's chart draw these, to show when the dice turned.
    """
    totals = {player.name: 0.0 for player in luck.players}
    lines = {name: [(0, 0.0)] for name in totals}
    for number, battle in enumerate(luck.battles, start=1):
        for name, gain in (battle.attacker, battle.luck), (battle.defender, -battle.luck):
            if name in totals:  # A game's neutral has no line.
                totals[name] += gain
                lines[name].append((number, totals[name]))
    for name, total in totals.items():
        lines[name].append((len(luck.battles), total))
    return lines


def _how_it_ended(battle: BattleLuck) -> str:
    ending = "was broken off" if battle.broken_off else "ended"
    left = f"{battle.attackers_left} v {battle.defenders_left}"
    return f"{battle.attackers} v {battle.defenders} {ending} at {left}"


def _against_expectation(luck: float) -> str:
    """Return luck in words for a verdict on the dice, such as "1.50 armies above expectation"."""
    if abs(luck) < _ROUNDS_TO_ZERO:
        return "just as expected"
    return f"{abs(luck):.2f} armies {'above' if luck > 0 else 'below'} expectation"
