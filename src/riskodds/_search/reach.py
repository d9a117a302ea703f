"""Proofs that a goal is out of reach.

They hold whatever the dice show and however many are thrown: armies move only by conquest, and each
conquest leaves one behind.
"""

import numpy as np

from .._combat.engine import plane_of
from .._core.errors import RiskError
from .._core.names import listing
from .._dice.roll import Floats
from .front import Front, first_sources, front_of, step

TOO_WEAK = "the stacks in reach are too weak for the way there, with these dice"
_REMOTEST = 7
_MOST_PROOF = 1e6
"""Borders, times the sweeps along them. Past this, no floor on the conquests is worked out."""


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
        edge = list(step(edge, front.setting.exits, left))
        if not left:
            break
    return takeable - left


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
