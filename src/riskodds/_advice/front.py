"""The part of a position that bears on a goal, and proofs that a goal is out of reach.

Territories are numbers. The proofs hold whatever the dice show and however many are thrown: armies
move only by conquest, and each conquest leaves one behind.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from .._combat.engine.plane import plane_of
from .._core import limits
from .._core.errors import Remedy, RiskError
from .._core.names import listing
from .._game.position import Position
from .._game.setting import Setting, spread

TOO_WEAK = "the stacks in reach are too weak for the way there, with these dice"


@dataclass(frozen=True)
class Front:
    """The player's `stacks`, and the `enemies` on some way from those to one of the `targets`.

    Both map territories to their armies, before the `new` ones are placed. It `is_whole` unless
    some ways were barred.
    """

    position: Position
    player: str
    targets: tuple[int, ...]
    new: int
    stacks: dict[int, int]
    enemies: dict[int, int]
    is_whole: bool = True

    @property
    def setting(self) -> Setting:
        return self.position._setting

    def named(self, territories: Iterable[int]) -> list[str]:
        return [self.setting.names[at] for at in territories]

    def without(self, barred: Collection[int]) -> "Front":
        """What is left if no attack may be made on any of `barred`."""
        if not barred:
            return self
        within = self.enemies.keys() - set(barred)
        rest = _front(self.position, self.player, self.targets, self.new, within)
        return replace(rest, is_whole=False)


def front_of(position: Position, player: str, targets: Iterable[int], new: int) -> Front:
    others = {at for at, owner in enumerate(position._owners) if owner != player}
    return _front(position, player, tuple(targets), new, others)


def obstacle(front: Front) -> str | None:
    """Why no run of rolls can take all the targets, if we can prove it."""
    spare = sum(front.stacks.values()) - len(front.stacks) + front.new
    if cut_off := [at for at in front.targets if at not in front.enemies]:
        return f"no stack of two or more armies has a way to {listing(front.named(cut_off))}"
    if spare < len(front.targets):
        return (
            f"{len(front.targets)} territories need an army each, "
            f"and {front.player} can move only {spare}"
        )
    front = front.without([at for at in front.enemies if _is_untakeable(front, at)])
    if not in_range(front).issuperset(front.targets) or _fewest_conquests(front) > spare:
        return TOO_WEAK
    return None


def in_range(front: Front) -> set[int]:
    """The enemies that some stack could get to, with all the new armies and no loss."""
    reached: set[int] = set()
    edge: set[int] = set()
    for armies in range(max(front.stacks.values(), default=0) + front.new, 1, -1):
        edge |= {at for at, own in front.stacks.items() if own + front.new == armies}
        edge = {at for source in edge for at in front.setting.exits[source] if at in front.enemies}
        edge -= reached
        reached |= edge
        if len(reached) == len(front.enemies):
            break
    return reached


def within_limits(front: Front, what: str, *, any_one: bool = False) -> Front:
    """The front less the enemies that `what` cannot work out, if there is a way round them."""
    problems = {at: problem for at in front.enemies if (problem := _problem(front, at, what))}
    rest = front.without(problems)
    reached = [at in rest.enemies for at in front.targets]
    if problems and not (any if any_one else all)(reached):
        in_the_way = (at for at in problems if {*front.targets} - {*front.without([at]).enemies})
        raise problems[next(in_the_way, min(problems))]
    for name, armies in zip(rest.named(rest.stacks), rest.stacks.values(), strict=True):
        if armies > limits.STACK:
            raise RiskError(
                f"{name} has {armies:,} armies, past the limit of {limits.STACK} in a stack that "
                f"{what} could use. Give it {limits.STACK} or fewer in the position."
            )
    return rest


def _front(
    position: Position, player: str, targets: tuple[int, ...], new: int, within: set[int]
) -> Front:
    setting, armies = position._setting, position._armies
    useful = spread(within.intersection(targets), setting.entries, within)
    stacks = {
        at: armies[at]
        for at, owner in enumerate(position._owners)
        if owner == player and armies[at] + new > 1 and not useful.isdisjoint(setting.exits[at])
    }
    enemies = sorted(spread(stacks, setting.exits, useful) - stacks.keys())
    return Front(position, player, targets, new, stacks, {at: armies[at] for at in enemies})


def _problem(front: Front, enemy: int, what: str) -> RiskError | None:
    try:
        front.setting.rules_at(enemy)
    except RiskError as error:
        return error
    if front.enemies[enemy] <= limits.TABLE:
        return None
    return RiskError(
        f"The way to this goal runs through {front.setting.names[enemy]}, past the limit of "
        f"{limits.TABLE:,} defenders in {what}.",
        remedy=Remedy.TRY_A_PATH,
    )


def _is_untakeable(front: Front, enemy: int) -> bool:
    try:
        rolls = plane_of(front.setting.rules_at(enemy)).all_rolls
    except RiskError:
        return False
    return front.enemies[enemy] > 0 and all(roll.counts[-1] == roll.throws for roll in rolls)


def _fewest_conquests(front: Front) -> int:
    """A floor on the conquests that join every target to a stack (dual ascent; Wong, 1984).

    A pocket of paid-for territories that touches no stack must be entered by one of the ring
    around it. That is one more conquest, and it pays for the whole ring.
    """
    entries, paid, conquests = front.setting.entries, set(front.targets), len(front.targets)
    while True:
        rings, seen = [], set()
        for target in front.targets:
            if target not in seen:
                pocket = spread([target], entries, paid)
                seen |= pocket
                ring = {at for inside in pocket for at in entries[inside]} - pocket
                if ring.isdisjoint(front.stacks):
                    rings.append(ring.intersection(front.enemies))
        if not rings:
            return conquests
        paid |= min(rings, key=len)
        conquests += 1
