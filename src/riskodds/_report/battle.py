"""A battle in words. Scripts and their users rely on the wording of these lines, so keep it."""

from fractions import Fraction

from .._combat.battle import Battle
from .._combat.engine import plane_of
from .._combat.outcomes import columns
from .._combat.tactics import NEVER, Tactics
from .._core.chances import one_in
from .._core.result import fraction_text
from .._dice.rules import Rules, is_balanced
from .groups import grouped
from .replies import advice
from .style import Lines, Rows, Style, records
from .words import down_to, grouping_note, rules_note, spread_of_losses

_LONGEST_BAR = 60
_SHORTEST_BAR = 5
_WIDTH_BESIDE_LABEL = 16
"""The columns that a line of the histogram takes without its label and its bar."""
_DIVIDER = "    " + "-" * 40
_ROUNDING_ERROR = 1e-12


def text(battle: Battle, style: Style) -> Lines:
    """Yield the chances and the mean losses of each side, and then a histogram of outcomes."""
    attack = "army attacks" if battle.attackers == 1 else "armies attack"
    yield style.paint(f"When {battle.attackers} {attack} {battle.defenders}:", "strong")
    count_note = counting(battle.attackers, battle.defenders, battle.rules, battle.tactics)
    yield from style.note(count_note, "  ")
    if note := rules_note(battle.rules, battle.tactics):
        yield from style.note(note, "  ")
    if battle.reached is not None:
        figure = style.paint(f"{battle.reached:.3f}", "won") + _nearness(battle.reached)
        fraction = exactly(battle.reached_exact)
        yield f"  Probability of leaving {down_to(battle.tactics)}: {figure}{fraction}"
    yield from _chances_of_winning(battle, style)
    yield "  Expected losses:"
    yield f"    Attacker: {battle.mean_attacker_losses:.3f}"
    yield f"    Defender: {battle.mean_defender_losses:.3f}"
    if battle.replies:
        yield from style.wrap(advice(battle.replies), "  ")
    yield "  Probabilities of various outcomes:"
    yield from _histogram(battle, style)
    yield from style.note(spread_of_losses(battle), "  ")


def rows(battle: Battle, _style: Style) -> Rows:
    """Return a row for each outcome."""
    return records(battle.to_dict()["outcomes"])


def counting(attackers: int, defenders: int, rules: Rules, tactics: Tactics) -> str:
    """Return how many armies can attack, which players often miscount, or why none can."""
    fewest = plane_of(rules, tactics).fewest_attackers(defenders)
    if attackers == 1:
        return "One army cannot attack: it must stay home. Count all the armies on the territory."
    if 0 < defenders <= (tactics.until or 0):
        return f"No attack is made: the territory already has {down_to(tactics)}."
    if fewest == NEVER:
        wanted = "as many dice" if tactics.attack_while == "equal-dice" else "the dice advantage"
        return f"No attack is made: with these dice the attacker never has {wanted}."
    if attackers < fewest:
        return f"No attack is made: these tactics need at least {fewest} armies here."
    home = 1 if is_balanced(rules) else tactics.leave
    return f"{attackers - home:,} can attack; {home:,} {'stays' if home == 1 else 'stay'} home."


def exactly(fraction: Fraction | None) -> str:
    """Return words such as " = 5/12" to follow a chance, or nothing if it has no fraction."""
    return "" if fraction is None else f" = {fraction_text(fraction)}"


def _chances_of_winning(battle: Battle, style: Style) -> Lines:
    """Yield each side's chance. An attack that is called off counts as the defender's win."""
    loss_exact = None if battle.win_exact is None else 1 - battle.win_exact
    win = style.paint(f"{battle.win:.3f}", "won") + _rarity(battle.win, battle.loss)
    loss = style.paint(f"{battle.loss:.3f}", "lost") + _rarity(battle.loss, battle.win)
    yield "  Probability of winning:"
    yield f"    Attacker: {win}{exactly(battle.win_exact)}"
    yield f"    Defender: {loss}{exactly(loss_exact)}"
    outcomes = columns(battle.outcomes)
    is_called_off = ~outcomes["won"] & (outcomes["attackers_left"] > 1)
    if called_off := outcomes["chance"][is_called_off].sum():
        yield from style.note(
            f"The defender's chance includes {called_off:.3f} that the attack is called off.",
            "    ",
        )


def _rarity(chance: float, chance_against: float) -> str:
    """Return what a chance that prints as 0.000 or 1.000 really is, or nothing for any other."""
    if chance == 0:
        return " (impossible)"
    if chance == 1:
        return " (certain)"
    printed = f"{chance:.3f}"
    if printed == "0.000":
        return f" ({one_in(chance)})"
    if printed == "1.000":
        return f" (fails {one_in(chance_against)})"
    return ""


def _nearness(chance: float) -> str:
    """Return the `_rarity` of a chance whose opposite is known only by subtracting it from 1."""
    chance_against = 1 - chance
    if 0 < chance_against < _ROUNDING_ERROR:  # Too few of its digits are right to quote it.
        return " (not certain)"
    return _rarity(chance, chance_against)


def _histogram(battle: Battle, style: Style) -> Lines:
    """Yield a bar for each group of outcomes, with a divider after the attacker's wins."""
    groups = grouped(battle.outcomes, style.most_rows)
    labels = [group.label for group in groups]
    label_width = max(len(words) + len(numbers) for words, numbers in labels)
    room_for_bar = style.width - label_width - _WIDTH_BESIDE_LABEL
    longest_bar = max(min(_LONGEST_BAR, room_for_bar), _SHORTEST_BAR)
    highest_chance = max(group.chance for group in groups)
    is_grouped = len(groups) < len(battle.outcomes)
    shows_fractions = battle.win_exact is not None and not is_grouped
    previous_kind = None
    for index, group in enumerate(groups):
        if previous_kind == "won" and group.kind != "won":
            yield style.paint(_DIVIDER, "faint")
        previous_kind = group.kind
        words, numbers = labels[index]
        length = int(group.chance / highest_chance * longest_bar)
        bar = style.paint("x" * length, group.kind)
        line = f"    {words} {numbers:>{label_width - len(words)}}: {group.chance:.3f} | {bar}"
        fraction = battle.outcomes[index].chance_exact if shows_fractions else None
        if fraction is not None:
            gap = " " * (longest_bar - length)
            line += f"{gap} {fraction_text(fraction)}"
        yield line
    if is_grouped:
        yield from style.note(grouping_note(len(battle.outcomes)), "  ")
