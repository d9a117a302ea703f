"""The part of a position that bears on a goal."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from .._board.position import Position
from .._board.setting import Setting
from .._core.errors import Remedy, RiskError

Links = Sequence[Sequence[int]] | Mapping[int, Sequence[int]]


@dataclass(frozen=True)
class Front:
    """The player's `stacks`, and the `enemies` on some way from those to one of the `targets`.

    Both map territories to their armies, before the `new` ones are placed. It `has_every_route`
    unless some ways were barred. `ways_in` are the only borders to try, if not all are.
    """

    position: Position
    player: str
    targets: tuple[int, ...]
    new: int
    stacks: dict[int, int]
    enemies: dict[int, int]
    has_every_route: bool = True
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
        return replace(rest, has_every_route=False)


def front_of(
    position: Position, player: str, targets: Iterable[int], new: int, closed: Collection[int] = ()
) -> Front:
    """The front of these targets, if no attack may be made on what is `closed`."""
    others = {at for at, owner in enumerate(position.owner_at) if owner != player}
    return _front(position, player, tuple(targets), new, others.difference(closed))


def first_sources(starts: Iterable[int], links: Links, within: Iterable[int]) -> dict[int, int]:
    """All of `within` that `links` lead to without leaving it, and the last step to each."""
    edge, sources = list(starts), dict[int, int]()
    left = set(within).difference(edge)
    while edge:
        sources |= (reached := step(edge, links, left))
        edge = list(reached)
    return sources


def within_limits(
    front: Front, what: str, most: tuple[int, int], *, any_one: bool = False
) -> Front:
    """The front less the enemies that `what` cannot work out, if there is a way round them.

    `most` are the limits on a stack and on a garrison.
    """
    problems = {at: why for at in front.enemies if (why := _problem(front, at, what, most[1]))}
    rest = front.without(problems)
    reached = [at in rest.enemies for at in front.targets]
    if problems and not (any if any_one else all)(reached):
        in_the_way = (at for at in problems if {*front.targets} - {*front.without([at]).enemies})
        raise problems[next(in_the_way, min(problems))]
    for name, armies in zip(rest.named(rest.stacks), rest.stacks.values(), strict=True):
        if armies > most[0]:
            raise RiskError(
                f"{name} has {armies:,} armies, past the limit of {most[0]:,} in a stack "
                f"for {what}.",
                remedy=Remedy.TRY_A_PATH,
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


def _problem(front: Front, enemy: int, what: str, most: int) -> RiskError | None:
    try:
        front.setting.rules_at(enemy)
    except RiskError as error:
        return error
    if front.enemies[enemy] <= most:
        return None
    return RiskError(
        f"The way to this goal runs through {front.setting.names[enemy]}, past the limit of "
        f"{most:,} defenders in {what}.",
        remedy=Remedy.TRY_A_PATH,
    )


def _spread(starts: Collection[int], links: Links, within: Iterable[int]) -> set[int]:
    return {*starts, *first_sources(starts, links, within)}


def step(edge: Iterable[int], links: Links, left: set[int]) -> dict[int, int]:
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
