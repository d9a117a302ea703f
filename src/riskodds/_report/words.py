"""Phrases that several reports share."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from .._combat.tactics import ALL_OUT, NAMED_RULES, Tactics
from .._core.chances import one_in, percent
from .._core.names import listing, plural
from .._dice.rules import Rules, is_balanced

if TYPE_CHECKING:
    from .._board.position import Position
    from .._combat.assault import Assault
    from .._combat.battle import Battle
    from .._combat.campaign import SummaryRow

RANKS = ("Highest", "Second-highest", "Third-highest", "Fourth-highest", "Fifth-highest")


def armies(number: int) -> str:
    return plural(number, "army", "armies")


def territories(number: int) -> str:
    return plural(number, "territory", "territories")


def expected_losses(means: "Assault | Battle | SummaryRow") -> str:
    attacker, defender = means.mean_attacker_losses, means.mean_defender_losses
    return f"Expected losses: attacker {attacker:,.2f}, defender {defender:,.2f}"


def spread_of_losses(odds: "Battle | SummaryRow") -> str:
    attacker, defender = odds.std_attacker_losses, odds.std_defender_losses
    return f"Standard deviations of losses: attacker {attacker:,.2f}, defender {defender:,.2f}"


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}-{high}"


def headline_chance(win: float, loss: float, places: int = 1) -> str:
    """A percentage, with "1 in N" wherever the percentage alone says too little."""
    text = percent(win, places)
    if text.startswith("<"):
        return f"{text} ({one_in(win)})"
    return f"{text} (fails {one_in(loss)})" if text.startswith(">") else text


def percentile(value: float, places: int = 1) -> str:
    return percent(min(max(value, 1e-9), 100 - 1e-9) / 100, places).removesuffix("%")


def settings(rules: Rules, tactics: Tactics = ALL_OUT) -> list[str]:
    """Whatever differs from classic Risk fought to the last army."""
    found = ["Balanced Blitz"] * is_balanced(rules) + list(rules.modifiers)
    for side, dice, faces in (
        ("attacking", rules.attack_dice, rules.attack_faces),
        ("defending", rules.defend_dice, rules.defend_faces),
    ):
        if faces:
            found.append(f"{side} dice {' '.join(f'd{n}' for n in faces[:dice])}")
        elif dice:
            found.append(plural(dice, f"{side} die", f"{side} dice"))
    if tactics.attack_while != ALL_OUT.attack_while:
        rule = NAMED_RULES.get(tactics.attack_while, f"{tactics.attack_while} armies stand")
        found.append(f"attacking only while {rule}")
    if tactics.leave != ALL_OUT.leave:
        found.append(f"a garrison of {tactics.leave:,}")
    if tactics.until:
        found.append(f"a stop at {down_to(tactics)}")
    return found


def down_to(tactics: Tactics) -> str:
    return plural(tactics.until or 0, "defender") + " or fewer" * bool(tactics.until)


def rules_note(rules: Rules, tactics: Tactics = ALL_OUT) -> str:
    """The line "Rules: ...", or nothing."""
    found = settings(rules, tactics)
    return f"Rules: {', '.join(found)}." if found else ""


def placing(reinforce: Mapping[str, int]) -> str:
    placed = [f"{new} on {name}" for name, new in reinforce.items()]
    return f"place {listing(placed, 'and', len(placed))}"


def empty_note(empty: Sequence[str]) -> str:
    """A caution about these empty territories, or nothing if there are none."""
    names = f"{listing(empty, 'and', 4)} {'is' if len(empty) == 1 else 'are'}"
    return f"{names} empty, and taken with no fight." if empty else ""


def unlisted_note(position: "Position") -> str:
    """A caution about the territories that a position leaves out, or nothing if there are none."""
    names = [position.setup.names[at] for at in sorted(position.unlisted)]
    if not names:
        return ""
    subject = f"{listing(names, 'and', 4)} {'is' if len(names) == 1 else 'are'}"
    return f"{subject} not listed, so no attack is counted from or through there."


def grouping_note(outcomes: int) -> str:
    return f"{outcomes:,} outcomes are grouped to fit; --all lists each one."


def with_settings(rules: Rules, tactics: Tactics = ALL_OUT) -> str:
    """The words ", with ..." to end a title, or nothing."""
    found = settings(rules, tactics)
    return (
        f", with {', '.join(found)}".replace("with attacking only", "attacking only")
        if found
        else ""
    )
