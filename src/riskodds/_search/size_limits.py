"""Keeping a battlefield within what a question can work out, or refusing it at once."""

from typing import NamedTuple

from .._core import limits
from .._core.errors import Remedy, RiskError
from .battlefield import Battlefield


class SizeLimits(NamedTuple):
    """The largest `stack` and `garrison` that a `question` takes. Errors name the question."""

    question: str
    stack: int
    garrison: int


TURN_LIMITS = SizeLimits("a turn", stack=limits.STACK, garrison=limits.STACK)


def within_limits(
    battlefield: Battlefield, size_limits: SizeLimits, *, needs_every_target: bool
) -> Battlefield:
    """Return the battlefield less the enemies that cannot be worked out, which it goes round.

    It is checked before a search starts, so that a question too large to answer is refused at once.
    Raises `RiskError` if there is no way round those enemies, or if a stack or the map is too
    large. Unless the goal `needs_every_target`, a way to any one target is enough.
    """
    _check_borders(battlefield, size_limits)
    refusals = {
        enemy: refusal
        for enemy in battlefield.enemies
        if (refusal := _refusal_to_attack(battlefield, enemy, size_limits))
    }
    rest = battlefield.without(refusals)
    is_reached = [target in rest.enemies for target in battlefield.targets]
    has_a_way_round = all(is_reached) if needs_every_target else any(is_reached)
    if refusals and not has_a_way_round:
        in_the_way = (enemy for enemy in refusals if _cuts_off_a_target(battlefield, enemy))
        raise refusals[next(in_the_way, min(refusals))]
    for stack, armies in rest.stacks.items():
        if armies > size_limits.stack:
            raise RiskError(
                f"{rest.position.setup.names[stack]} has {armies:,} armies, past the limit of "
                f"{size_limits.stack:,} in a stack for {size_limits.question}.",
                remedy=Remedy.TRY_A_PATH,
            )
    return rest


def _check_borders(battlefield: Battlefield, size_limits: SizeLimits) -> None:
    """Raise `RiskError` for a map with too many borders to search in good time.

    Every step of a search looks along them, so the user is told at once, and is not left waiting.
    """
    borders = sum(map(len, battlefield.position.setup.exits))
    if borders > limits.BORDERS:
        raise RiskError(
            f"This map has {borders:,} borders, counted each way, past the limit of "
            f"{limits.BORDERS:,} for {size_limits.question}.",
            remedy=Remedy.TRY_A_PATH,
        )


def _refusal_to_attack(
    battlefield: Battlefield, enemy: int, size_limits: SizeLimits
) -> RiskError | None:
    """Return the error that says why a battle for `enemy` cannot be worked out, if it cannot.

    Its garrison may be past the limit, or its modifiers may not suit the dice. The error is not
    raised here, because the search may be able to go round that territory.
    """
    setup = battlefield.position.setup
    try:
        setup.rules_at(enemy)
    except RiskError as error:  # Its modifiers do not go with the game's dice.
        return error
    if battlefield.enemies[enemy] <= size_limits.garrison:
        return None
    return RiskError(
        f"The way to this goal runs through {setup.names[enemy]}, past the limit of "
        f"{size_limits.garrison:,} defenders in {size_limits.question}.",
        remedy=Remedy.TRY_A_PATH,
    )


def _cuts_off_a_target(battlefield: Battlefield, enemy: int) -> bool:
    """Return whether some target cannot be reached without attacking `enemy`.

    Several enemies may be too large to attack. The error should name one that is really in the way.
    """
    still_reached = battlefield.without([enemy]).enemies
    return any(target not in still_reached for target in battlefield.targets)
