"""The part of a position that bears on a goal, and proofs that a goal is out of reach.

Territories are numbers. The proofs hold whatever the dice show and however many are thrown: armies
move only by conquest, and each conquest leaves one behind.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from .._board.position import Position
from .._board.setting import Setting
from .._combat.engine import plane_of
from .._core import limits
from .._core.errors import Remedy, RiskError
from .._core.names import listing
from .._dice.roll import Floats

TOO_WEAK = "the stacks in reach are too weak for the way there, with these dice"
_REMOTEST = 7
_MOST_PROOF = 1e6
"""Borders, times the sweeps along them. Past this, no floor on the conquests is worked out."""

Links = Sequence[Sequence[int]] | Mapping[int, Sequence[int]]


@dataclass(frozen=True)
class Front:
    """The player's `stacks`, and the `enemies` on some way from those to one of the `targets`.

    Both map territories to their armies, before the `new` ones are placed. It `is_whole` unless
    some ways were barred. `ways_in` are the only borders to try, if not all are.
    """

    position: Position
    player: str
    targets: tuple[int, ...]
    new: int
    stacks: dict[int, int]
    enemies: dict[int, int]
    is_whole: bool = True
    ways_in: Mapping[int, Sequence[int]] | None = None

    @property
    def setting(self) -> Setting:
        return self.position.setting

    @property
    def entries(self) -> Links:
        return self.ways_in or self.setting.entries

    @cached_property
    def exits(self) -> Links:
        if not self.ways_in:
            return self.setting.exits
        exits: dict[int, list[int]] = {at: [] for at in (*self.stacks, *self.enemies)}
        for target, sources in self.ways_in.items():
            for source in sources:
                exits[source].append(target)
        return exits

    def named(self, territories: Iterable[int]) -> list[str]:
        return [self.setting.names[at] for at in territories]

    def without(self, barred: Collection[int]) -> "Front":
        """What is left if no attack may be made on any of `barred`."""
        if not barred:
            return self
        within = self.enemies.keys() - set(barred)
        rest = _front(self.position, self.player, self.targets, self.new, within)
        return replace(rest, is_whole=False)


def front_of(
    position: Position, player: str, targets: Iterable[int], new: int, closed: Collection[int] = ()
) -> Front:
    """The front of these targets, if no attack may be made on what is `closed`."""
    others = {at for at, owner in enumerate(position.owner_at) if owner != player}
    return _front(position, player, tuple(targets), new, others.difference(closed))


def unlisted_needed(front: Front, *, any_one: bool) -> list[str]:
    """Territories that are not listed, and that a front out of reach without them would need."""
    position = front.position
    if needed := [at for at in front.targets if at in position.unlisted]:
        return front.named(needed)
    if not position.unlisted or not obstacle(front, any_one=any_one):
        return []
    wider = front_of(position, front.player, front.targets, front.new)
    if obstacle(wider, any_one=any_one):
        return []
    sources = first_sources(wider.stacks, position.setting.exits, wider.enemies)
    for here in front.targets:
        while here in sources:
            needed.append(here := sources[here])
    crossed = [at for at in dict.fromkeys(needed) if at in position.unlisted]
    return front.named(crossed or sorted(position.unlisted & wider.enemies.keys()))


def obstacle(front: Front, *, any_one: bool = False) -> str | None:
    """Why no run of rolls can take all the targets, or `any_one` of them, if we can prove it."""
    if any_one:
        if not front.stacks:
            return "no stack of two or more armies has a way there"
        return TOO_WEAK if in_range(front).isdisjoint(front.targets) else None
    spare = sum(front.stacks.values()) - len(front.stacks) + front.new
    if cut_off := [at for at in front.targets if at not in front.enemies]:
        return f"no stack of two or more armies has a way to {listing(front.named(cut_off))}"
    if spare < len(front.targets):
        return (
            f"{len(front.targets)} territories need an army each, "
            f"and {front.player} can move only {spare}"
        )
    if not in_range(front).issuperset(front.targets):
        return TOO_WEAK
    return TOO_WEAK if _enough_conquests(front) > spare < _fewest_conquests(front) else None


def in_range(front: Front) -> set[int]:
    """The enemies that some stack could get to, with all the new armies and no loss."""
    modifiers = front.setting.modifiers
    kinds = {modifiers[at]: at for at, armies in front.enemies.items() if armies}
    safe = {kind for kind, at in kinds.items() if _is_untakeable(front, at)}
    takeable = {
        at for at, armies in front.enemies.items() if not armies or modifiers[at] not in safe
    }
    left, edge = set(takeable), list[int]()
    for armies in range(max(front.stacks.values(), default=0) + front.new, 1, -1):
        edge += (at for at, own in front.stacks.items() if own + front.new == armies)
        edge = list(_step(edge, front.setting.exits, left))
        if not left:
            break
    return takeable - left


def first_sources(starts: Iterable[int], links: Links, within: Iterable[int]) -> dict[int, int]:
    """All of `within` that `links` lead to without leaving it, and the last step to each."""
    edge, sources = list(starts), dict[int, int]()
    left = set(within).difference(edge)
    while edge:
        sources |= (reached := _step(edge, links, left))
        edge = list(reached)
    return sources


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
    setting, armies = position.setting, position.armies_at
    useful = _spread(within.intersection(targets), setting.entries, within)
    stacks = {
        at: armies[at]
        for at, owner in enumerate(position.owner_at)
        if owner == player and armies[at] + new > 1 and not useful.isdisjoint(setting.exits[at])
    }
    enemies = sorted(_spread(stacks, setting.exits, useful) - stacks.keys())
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
    return all(roll.counts[-1] == roll.throws for roll in rolls)


def _enough_conquests(front: Front) -> int:
    """A ceiling on the conquests that join every target to a stack, which is quick to find."""
    sources, taken = first_sources(front.stacks, front.setting.exits, front.enemies), set[int]()
    for here in front.targets:
        while here in sources and here not in taken:
            taken.add(here)
            here = sources[here]
    return len(taken)


def _fewest_conquests(front: Front) -> int:
    """A floor on the conquests that join every target to a stack (Dreyfus and Wagner, 1971).

    It is the targets, and the fewest other territories to cross for the remotest few of them.
    """
    size, entries = len(front.setting.names), front.setting.entries
    sweeps = len(front.targets) + 2 ** min(len(front.targets), _REMOTEST)
    if sweeps * sum(len(entries[at]) for at in front.enemies) > _MOST_PROOF:
        return len(front.targets)
    links = [(a, b) for b in front.enemies for a in entries[b] if a in front.enemies]
    sources, targets = np.array(links, dtype=np.intp).reshape(-1, 2).T
    tolls = np.ones(size)
    tolls[list(front.targets)] = 0
    firsts = [at for at in front.enemies if not front.stacks.keys().isdisjoint(entries[at])]

    def joined(crossed: Floats) -> Floats:
        """What must be crossed beyond each territory, given ways that may start further on."""
        while True:
            before = crossed.copy()
            np.minimum.at(crossed, sources, (before + tolls)[targets])
            if (crossed == before).all():
                return crossed

    def from_stacks(crossed: Floats) -> float:
        return float((crossed + tolls)[firsts].min())

    alone = [joined(np.where(np.arange(size) == at, 0, np.inf)) for at in front.targets]
    remotest = sorted(alone, key=from_stacks)[-_REMOTEST:]
    # By subset of those: what to cross from each territory, and from all the stacks together.
    beyond = {1 << index: crossed for index, crossed in enumerate(remotest)}
    fewest: dict[int, float] = {}
    for some in range(1, 1 << len(remotest)):
        halves = [(one, some ^ one) for one in range(1, some) if one & some == one < some ^ one]
        if halves:
            beyond[some] = joined(np.min([beyond[a] + beyond[b] for a, b in halves], axis=0))
        fewest[some] = min([from_stacks(beyond[some]), *(fewest[a] + fewest[b] for a, b in halves)])
    return len(front.targets) + int(fewest[some])


def _spread(starts: Collection[int], links: Links, within: Iterable[int]) -> set[int]:
    return {*starts, *first_sources(starts, links, within)}


def _step(edge: Iterable[int], links: Links, left: set[int]) -> dict[int, int]:
    """Take out of `left` those next to `edge`, and give where each is reached from."""
    reached = {}
    for here in edge:
        if not left:
            break
        for there in links[here]:
            if there in left:
                left.remove(there)
                reached[there] = here
    return reached
