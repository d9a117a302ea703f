"""Whether a battle can have ended as it is said to have, and if not, why."""

from ..._combat.engine import Plane, States, can_reach, model_of
from ..._core.errors import IllegalMoveError
from ..._dice.rules import Rules
from ..._files.log import LoggedBattle


class FewerDiceError(IllegalMoveError):
    """An ending that no run of full rolls gives. Someone may have thrown fewer dice."""


def check_ending(battle: LoggedBattle, rules: Rules) -> None:
    """Raise `IllegalMoveError` if the counts make no sense, whatever dice were thrown.

    A battle's luck is judged from counts that a user typed, so each likely slip gets its own
    message. A blitz that seems to stop early was probably made with the slider, which commits only
    some of a stack.
    """
    is_conquest = battle.defenders > 0 and battle.defenders_left == 0
    if battle.attackers_left > battle.attackers or battle.defenders_left > battle.defenders:
        reason = "nobody gains armies in a battle. Give the counts before it, then after."
    elif battle.attackers_left == 0:
        reason = "one attacker always stays home. Count it among those left."
    elif is_conquest and battle.attackers_left == 1:
        reason = "a conquest leaves at least two attackers. Count them before any move in."
    elif battle.broken_off and not model_of(rules).roll_by_roll:
        reason = (
            "a blitz cannot be broken off. If the slider was used, count only the armies "
            "committed, plus one. Rolls made by hand use fair dice."
        )
    else:
        return
    raise IllegalMoveError(f"{_cannot_end(battle)}: {reason}")


def check_rare_ending(battle: LoggedBattle, rules: Rules, ends: States) -> None:
    """Raise `IllegalMoveError` if the dice cannot give this ending, which is not among `ends`.

    `ends` are the endings against which the battle's luck is judged. A blitz has no others. With
    fair dice, a real ending may be missing only because it is too rare to have been kept, so it is
    refused only if no run of rolls leads to it.
    """
    model = model_of(rules)
    if not model.roll_by_roll:
        best = f"{ends.attackers[0]} v {ends.defenders[0]}"
        worst = f"{ends.attackers[-1]} v {ends.defenders[-1]}"
        raise IllegalMoveError(
            f"{_cannot_end(battle)} with Balanced Blitz, which only gives endings from "
            f"{best} to {worst}. Was it rolled with fair dice?"
        )
    start = battle.attackers, battle.defenders
    end = battle.attackers_left, battle.defenders_left
    if can_reach(model.plane, start, end):
        return
    if model.plane.chooses:
        assumption = "the defender chooses best"
    else:
        assumption = (
            f"each side rolls all the dice it may. {_hint_about_the_rolls(battle, model.plane)}"
        )
    raise FewerDiceError(
        f"{_cannot_end(battle)}: no run of rolls leads there, when {assumption}. "
        "Check the counts and the modifiers."
    )


def _hint_about_the_rolls(battle: LoggedBattle, plane: Plane) -> str:
    """Return a sentence, with no full stop, that helps to see why no rolls give this ending.

    It goes into the error for a battle whose luck cannot be judged, so that the user can find the
    wrong count. A roll removes one army for each pair of dice that meet.
    """
    first_roll = plane.roll(battle.attackers, battle.defenders)
    if not first_roll:
        return "No roll can be made"
    removed = first_roll.pairs
    lost = battle.attackers + battle.defenders - battle.attackers_left - battle.defenders_left
    # Dice only get fewer, so if as many would meet at the end, as many met all the way.
    next_roll = plane.roll(battle.attackers_left, battle.defenders_left)
    if next_roll and next_roll.pairs == removed and lost % removed != 0:
        total = f"an odd number, as here ({lost})" if removed == 2 else str(lost)
        return f"Every roll removes {removed} armies, so the losses cannot add up to {total}"
    return f"The first roll removes {removed}"


def _cannot_end(battle: LoggedBattle) -> str:
    """Return the words that start every error about an impossible ending of a battle."""
    return (
        f"{battle.attackers} v {battle.defenders} cannot end at "
        f"{battle.attackers_left} v {battle.defenders_left}"
    )
