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
    """Yield the lines that `risk battle` prints: each side's chance and losses, and a histogram.

    If the attack stops at so many defenders, `battle.reached` is the chance of getting that far. If
    the defender may choose how many dice to throw, `battle.replies` has the best choices.
    """
    attack = "army attacks" if battle.attackers == 1 else "armies attack"
    yield style.paint(f"When {battle.attackers} {attack} {battle.defenders}:", "strong")
    count_note = counting(battle.attackers, battle.defenders, battle.rules, battle.tactics)
    yield from style.note(count_note, "  ")
    if note := rules_note(battle.rules, battle.tactics):
        yield from style.note(note, "  ")
    if battle.reached is not None:
        figure = style.paint(f"{battle.reached:.3f}", "won") + _rarity_by_subtraction(
            battle.reached
        )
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
    """Return a sentence such as "9 can attack; 1 stays home.", or else why no attack is made.

    Players often miscount the army that stays home, so this stands near the top of the report on a
    battle or a campaign. `tactics` are the attacker's own rules for when to stop.
    """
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
    """Yield the lines of `risk battle` that give each side's chance of winning.

    An attack that is called off counts as the defender's win, so a note says how much of the
    defender's chance comes from that.
    """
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
    """Return words such as " (1 in 5,000)" to follow a chance that prints as 0.000 or 1.000.

    Without them, a reader of `risk battle` could not tell a rare result from an impossible one.
    `chance_against` is the chance of the opposite. Any other chance needs no words.
    """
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


def _rarity_by_subtraction(chance: float) -> str:
    """Return words such as " (fails 1 in 5,000)" to follow a chance that prints as 0.000 or 1.000.

    They tell a reader of `risk battle` whether it is really certain or impossible. This form is for
    the chance of wearing the defenders down to `--until`, whose opposite is known only by
    subtracting it from 1, and so may be mostly rounding error.
    """
    chance_against = 1 - chance
    if 0 < chance_against < _ROUNDING_ERROR:  # Too few of its digits are right to quote it.
        return " (not certain)"
    return _rarity(chance, chance_against)


def _histogram(battle: Battle, style: Style) -> Lines:
    """Yield the bar chart that ends `risk battle`, which shows how likely each ending is.

    A line is like "Attacker wins by 3: 0.214 | xxxxxx". Outcomes are grouped if there are too many
    to list, and a divider follows the last of the attacker's wins.
    """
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
