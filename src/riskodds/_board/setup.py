"""What stays the same through a game, by territory number, for all its positions to share."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from .._core.errors import located
from .._dice.rules import Rules, with_modifiers
from .map import Map
from .winning import WayToWin, way_named

CAPITAL_MODIFIERS = frozenset({"capital", "headquarters"})


@dataclass(frozen=True)
class BoardSetup:
    """The map, the dice, each territory's own `modifiers`, and what is `blocked`.

    The `roster` is everyone who began with armies or cards. It keeps "blau", once eliminated, from
    being taken for "blue".
    """

    map: Map
    rules: Rules
    modifiers: tuple[Sequence[str], ...]
    blocked: frozenset[int]
    roster: tuple[str, ...] = field(default=(), compare=False)

    def number(self, name: str) -> int:
        """Return the number of the territory that `name` means."""
        try:
            return self._numbers[name]
        except (KeyError, TypeError):
            return self._numbers[self.map.territory(name).name]

    def rules_at(self, territory: int) -> Rules:
        """Return the rules of a battle for the territory, with its own modifiers."""
        modifiers = self.modifiers[territory]
        if modifiers not in self._rules_by_modifiers:
            with located(self.names[territory]):
                self._rules_by_modifiers[modifiers] = with_modifiers(self.rules, modifiers)
        return self._rules_by_modifiers[modifiers]

    def way_to_win(self, name: str | None) -> WayToWin:
        """Return what a game's `win_by` comes to on this board."""
        if name not in self._ways_to_win:
            self._ways_to_win[name] = way_named(name, self)
        return self._ways_to_win[name]

    @cached_property
    def capitals(self) -> tuple[int, ...]:
        """The territories that are capitals, whoever holds them. A blocked one is no capital."""
        return tuple(
            territory
            for territory, modifiers in enumerate(self.modifiers)
            if not CAPITAL_MODIFIERS.isdisjoint(modifiers) and territory not in self.blocked
        )

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(territory.name for territory in self.map.territories)

    @cached_property
    def exits(self) -> tuple[tuple[int, ...], ...]:
        """Where each territory's armies can go: never into a blocked one, or out of it."""
        all_exits = []
        for source, territory in enumerate(self.map.territories):
            borders = [] if source in self.blocked else map(self.number, territory.borders)
            all_exits.append(tuple(target for target in borders if target not in self.blocked))
        return tuple(all_exits)

    @cached_property
    def entries(self) -> tuple[tuple[int, ...], ...]:
        """Where armies can come to each territory from."""
        entries: list[list[int]] = [[] for _ in self.names]
        for source, exits in enumerate(self.exits):
            for target in exits:
                entries[target].append(source)
        return tuple(map(tuple, entries))

    @cached_property
    def continents(self) -> dict[str, tuple[int, ...]]:
        """The territories that earn each continent's bonus: those that are not blocked."""
        members: dict[str, list[int]] = {continent.name: [] for continent in self.map.continents}
        for number, territory in enumerate(self.map.territories):
            if number not in self.blocked:
                members[territory.continent].append(number)
        return {name: tuple(territories) for name, territories in members.items()}

    @cached_property
    def bonuses(self) -> dict[str, int]:
        return {continent.name: continent.bonus for continent in self.map.continents}

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.names)}

    @cached_property
    def _ways_to_win(self) -> dict[str | None, WayToWin]:
        return {}

    @cached_property
    def _rules_by_modifiers(self) -> dict[Sequence[str], Rules]:
        return {}
