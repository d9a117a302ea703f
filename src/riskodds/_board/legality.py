"""What the rules allow on a position. Each `checked_` function raises `IllegalMoveError` if not."""

from typing import TYPE_CHECKING

from .._combat.engine import plane_of
from .._combat.outcomes import Outcome
from .._core.counts import count
from .._core.errors import IllegalMoveError, RiskError, quoted
from .._dice.rules import cups_of
from .territories import described, fortifiable, is_neutral

if TYPE_CHECKING:
    from .position import Position

_WHY_NO_FORTIFYING = {
    "connected": "it must be joined by their own territories",
    "adjacent": "in this game it must be their own, and next door",
    "none": "this game has no fortifying",
}


def why_no_attack(
    position: "Position", attacker: str | None, source: int, target: int
) -> str | None:
    """Return why armies of `attacker` on `source` could not attack `target`, if they could not."""
    setup = position.setup
    if position.owner_at[target] != attacker and target in setup.exits[source]:
        return None
    source_name, target_name = setup.names[source], setup.names[target]
    if target in setup.blocked:
        return blocked_note(target_name)
    if position.owner_at[target] == attacker:
        return f"{target_name} is {attacker}'s own territory."
    if source in setup.exits[target]:
        return f"The border between {target_name} and {source_name} is one-way."
    return f"{source_name} does not border {target_name}."


def blocked_note(territory: str) -> str:
    return f"{territory} is blocked: nobody can hold, enter or cross it."


def checked_attack(position: "Position", source_name: str, target_name: str) -> tuple[int, int]:
    """Return the numbers of the two territories, if the first can attack the second."""
    source = _checked_source(position, source_name)
    target = position.setup.number(target_name)
    if reason := why_no_attack(position, position.owner_at[source], source, target):
        raise IllegalMoveError(reason)
    return source, target


def checked_fortifying(
    position: "Position", source_name: str, target_name: str, armies: object
) -> tuple[int, int, int]:
    """Return the numbers of the two territories and of the armies, if so many may go that way."""
    source = _checked_source(position, source_name)
    target = position.setup.number(target_name)
    moved = count(armies, "Armies")
    full_name = position.setup.names[source]
    if target not in fortifiable(position, source):
        raise IllegalMoveError(
            f"{position.owner_at[source]} cannot fortify from {full_name} to "
            f"{described(position, target)}: {_WHY_NO_FORTIFYING[str(position.game.fortify)]}."
        )
    most = position.armies_at[source] - 1
    if not 1 <= moved <= most:
        raise IllegalMoveError(f"From 1 to {most} armies may leave {full_name}, not {moved}.")
    return source, target, moved


def checked_ending(
    position: "Position", source: int, target: int, outcome: object
) -> tuple[int, int]:
    """Return the attackers and defenders left, if the battle can end so with any number of dice."""
    attackers, defenders = position.armies_at[source], position.armies_at[target]
    attackers_left, defenders_left = _armies_left(position, source, target, outcome)
    if not defenders and attackers_left != attackers:
        name = position.setup.names[target]
        raise IllegalMoveError(f"{name} is empty, so all {attackers} attackers are left.")
    fewest_left = 1 if defenders_left else 2  # After a conquest, one stays and one moves in.
    if not fewest_left <= attackers_left <= attackers or defenders_left > defenders:
        raise IllegalMoveError(
            f"{attackers} v {defenders} cannot end at {attackers_left} v {defenders_left}. Count "
            "those left before anyone moves in, the army that stays home too."
        )
    plane = plane_of(position.setup.rules_at(target))
    if not plane.is_open:  # A roll's counts go by the attacker's losses, from none to all.
        if attackers_left < attackers and not any(any(roll.counts[1:]) for roll in plane.all_rolls):
            raise IllegalMoveError("With these dice the attacker cannot lose an army.")
        if defenders_left < defenders and not any(
            any(roll.counts[:-1]) for roll in plane.all_rolls
        ):
            raise IllegalMoveError("With these dice the defender cannot lose an army.")
    return attackers_left, defenders_left


def checked_move_in(armies: object, fewest: int, most: int) -> int:
    moved = count(armies, "Armies to move in")
    if not fewest <= moved <= most:
        raise IllegalMoveError(
            f"With {most + 1} attackers left, from {fewest} to {most} may move in, not {moved}."
        )
    return moved


def _checked_source(position: "Position", name: str) -> int:
    """Return the number of the territory, if a player has an army that can leave it."""
    source = position.setup.number(name)
    owner = position.owner_at[source]
    if owner is None or is_neutral(owner) or position.armies_at[source] < 2:
        raise IllegalMoveError(
            f"No army can leave {described(position, source)}: "
            "that takes a player with two or more."
        )
    return source


def _armies_left(
    position: "Position", source: int, target: int, outcome: object
) -> tuple[int, int]:
    """Return the two counts in a pair, or in an `Outcome`, which must be of this very battle."""
    match outcome:
        case (attackers_left, defenders_left):
            return count(attackers_left, "Attackers"), count(defenders_left, "Defenders")
        case Outcome(_start=start):
            attackers, defenders = position.armies_at[source], position.armies_at[target]
            battle = f"{attackers} v {defenders} for {position.setup.names[target]}"
            if start.attackers not in (None, attackers) or start.defenders != defenders:
                raise IllegalMoveError(f"That outcome is of another battle than {battle}.")
            if start.cups != cups_of(position.setup.rules_at(target)):
                raise IllegalMoveError(f"That outcome is of other dice than those of {battle}.")
            return outcome.attackers_left, outcome.defenders_left
    raise RiskError(f"Give an Outcome or the two counts left, not {quoted(outcome)}.")
