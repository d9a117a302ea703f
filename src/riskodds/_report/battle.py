"""A battle in words. Scripts and their users rely on the wording of these lines, so keep it."""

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


def text(battle: Battle, style: Style) -> Lines:
    attack = "army attacks" if battle.attackers == 1 else "armies attack"
    yield style.paint(f"When {battle.attackers} {attack} {battle.defenders}:", "strong")
    yield from style.note(
        counting(battle.attackers, battle.defenders, battle.rules, battle.tactics), "  "
    )
    if note := rules_note(battle.rules, battle.tactics):
        yield from style.note(note, "  ")
    if battle.reached is not None:
        shown = "" if battle.reached_exact is None else f" = {fraction_text(battle.reached_exact)}"
        figure = style.paint(f"{battle.reached:.3f}", "won") + _nearness(battle.reached)
        yield f"  Probability of leaving {down_to(battle.tactics)}: {figure}{shown}"
    exact = battle.win_exact
    yield "  Probability of winning:"
    for side, chance, fraction, tone in (
        ("Attacker", battle.win, exact, "won"),
        ("Defender", battle.loss, None if exact is None else 1 - exact, "lost"),
    ):
        rest = battle.loss if tone == "won" else battle.win
        shown = "" if fraction is None else f" = {fraction_text(fraction)}"
        yield f"    {side}: {style.paint(f'{chance:.3f}', tone)}{_rarity(chance, rest)}{shown}"
    data = columns(battle.outcomes)
    if called_off := data["chance"][~data["won"] & (data["attackers_left"] > 1)].sum():
        yield from style.note(
            f"The defender's chance includes {called_off:.3f} that the attack is called off.",
            "    ",
        )
    yield "  Expected losses:"
    yield f"    Attacker: {battle.mean_attacker_losses:.3f}"
    yield f"    Defender: {battle.mean_defender_losses:.3f}"
    if battle.replies:
        yield from style.wrap(advice(battle.replies), "  ")
    yield "  Probabilities of various outcomes:"
    yield from _histogram(battle, style)
    yield from style.note(spread_of_losses(battle), "  ")


def rows(battle: Battle, _style: Style) -> Rows:
    return records(battle.to_dict()["outcomes"])


def counting(attackers: int, defenders: int, rules: Rules, tactics: Tactics) -> str:
    """How the armies were counted, which is the commonest confusion; or why none can attack."""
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


def _rarity(chance: float, rest: float) -> str:
    if chance in (0, 1):
        return " (certain)" if chance else " (impossible)"
    if f"{chance:.3f}" == "0.000":
        return f" ({one_in(chance)})"
    return f" (fails {one_in(rest)})" if f"{chance:.3f}" == "1.000" else ""


def _nearness(chance: float) -> str:
    """As `_rarity`, where the rest is known only as what `chance` lacks of 1."""
    return " (not certain)" if 0 < 1 - chance < 1e-12 else _rarity(chance, 1 - chance)


def _histogram(battle: Battle, style: Style) -> Lines:
    groups = grouped(battle.outcomes, style.most_rows)
    labels = [group.label for group in groups]
    width = max(len(words) + len(numbers) for words, numbers in labels)
    longest = max(min(_LONGEST_BAR, style.width - width - 16), 5)
    likeliest = max(group.chance for group in groups)
    each = len(groups) == len(battle.outcomes)
    for index, (group, (words, numbers)) in enumerate(zip(groups, labels, strict=True)):
        if index and groups[index - 1].kind == "won" != group.kind:
            yield style.paint("    " + "-" * 40, "faint")
        length = int(group.chance / likeliest * longest)
        bar = style.paint("x" * length, group.kind)
        line = f"    {words} {numbers:>{width - len(words)}}: {group.chance:.3f} | {bar}"
        fraction = (
            battle.outcomes[index].chance_exact if each and battle.win_exact is not None else None
        )
        yield (
            line
            if fraction is None
            else f"{line}{' ' * (longest - length)} {fraction_text(fraction)}"
        )
    if not each:
        yield from style.note(grouping_note(len(battle.outcomes)), "  ")
