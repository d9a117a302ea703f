"""Whether a battle can have ended as it is said to have, and if not, why."""

from ..._combat.engine import Plane, States, can_reach, model_of
from ..._core.errors import IllegalMoveError
from ..._dice.rules import Rules
from ..._files.log import LoggedBattle


class FewerDiceError(IllegalMoveError):
    """An ending that no run of full rolls gives. Someone may have thrown fewer dice."""


def check_ending(battle: LoggedBattle, rules: Rules) -> None:
    """That the counts make sense, whatever dice were thrown."""
    a, d, a_left, d_left = battle.armies
    if a_left > a or d_left > d:
        reason = "nobody gains armies in a battle. Give the counts before it, then after."
    elif a_left == 0:
        reason = "one attacker always stays home. Count it among those left."
    elif d_left == 0 < d and a_left == 1:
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
    """An ending that is not among `ends` is impossible, or else just too rare to have been kept."""
    model = model_of(rules)
    if not model.roll_by_roll:
        (a_best, a_worst), (d_best, d_worst) = ends.attackers[[0, -1]], ends.defenders[[0, -1]]
        raise IllegalMoveError(
            f"{_cannot_end(battle)} with Balanced Blitz, which only gives endings from "
            f"{a_best} v {d_best} to {a_worst} v {d_worst}. Was it rolled with fair dice?"
        )
    plane, start = model.plane, (battle.attackers, battle.defenders)
    if not can_reach(plane, start, (battle.attackers_left, battle.defenders_left)):
        when = f"each side rolls all the dice it may. {_obstacle(battle, plane)}"
        raise FewerDiceError(
            f"{_cannot_end(battle)}: no run of rolls leads there, when "
            f"{'the defender chooses best' if plane.chooses else when}. "
            "Check the counts and the modifiers."
        )


def _obstacle(battle: LoggedBattle, plane: Plane) -> str:
    first = plane.roll(battle.attackers, battle.defenders)
    if not first:
        return "No roll can be made"
    lost = battle.attackers + battle.defenders - battle.attackers_left - battle.defenders_left
    # Dice only get fewer, so if as many would meet at the end, as many met all the way.
    last = plane.roll(battle.attackers_left, battle.defenders_left)
    if last and last.pairs == first.pairs and lost % first.pairs:
        total = f"an odd number, as here ({lost})" if first.pairs == 2 else lost
        return f"Every roll removes {first.pairs} armies, so the losses cannot add up to {total}"
    return f"The first roll removes {first.pairs}"


def _cannot_end(battle: LoggedBattle) -> str:
    return (
        f"{battle.attackers} v {battle.defenders} cannot end at "
        f"{battle.attackers_left} v {battle.defenders_left}"
    )
