"""The start of a game."""

import random
from collections.abc import Iterable

from .._board.game import USUAL, Game
from .._board.holding import Holding
from .._board.map import Map, classic_map
from .._board.position import position_of
from .._board.territories import is_neutral
from .._core.counts import count
from .._core.errors import RiskError, quoted
from .._core.names import Spellings, clean
from .._dice.editions import completed
from .._dice.rules import CLASSIC, Rules, cups_of
from .phases import TurnSoFar
from .state import State, state_at

COLOURS = ("red", "blue", "green", "yellow", "purple", "gray", "orange", "pink", "teal", "brown")

_CLASSIC_TERRITORIES = 42
_ARMIES_EACH = {2: 40, 3: 35, 4: 30, 5: 25, 6: 20, 7: 17, 8: 15, 9: 13, 10: 12}
"""On the classic board. The box stops at six players, so more of them share those 120 armies."""


def deal(
    players: int | Iterable[str],
    *,
    seed: int | str | None = None,
    map: Map | None = None,
    rules: Rules = CLASSIC,
    game: Game = USUAL,
) -> State:
    """A new game, with the territories and each player's armies shared out at random.

    `players` are their names in the order of play, or how many there are. The same `seed` gives
    the same deal.
    """
    board, order, rng = map or classic_map(), _names(players), random.Random(seed)
    if not isinstance(board, Map) or not isinstance(game, Game):
        raise RiskError("A deal takes a map from load_map, and a riskodds.Game.")
    cups_of(rules)
    names = [territory.name for territory in board.territories]
    if len(names) < len(order):
        raise RiskError(f"{len(names)} territories cannot be dealt to {len(order)} players.")
    rng.shuffle(names)
    each = round(_ARMIES_EACH[len(order)] * len(names) / _CLASSIC_TERRITORIES)
    held: dict[str, Holding] = {}
    # Those who move last get any territories left over.
    for first, player in enumerate(reversed(order)):
        own = names[first :: len(order)]
        more = rng.choices(own, k=max(each - len(own), 0))
        held |= {name: Holding(player, 1 + more.count(name)) for name in own}
    position = position_of(board, completed(rules, game.edition), game, held, {})
    return state_at(position, order, TurnSoFar(order[0]))


def _names(players: int | Iterable[str]) -> tuple[str, ...]:
    if isinstance(players, str) or not isinstance(players, Iterable):
        return COLOURS[: _checked_number(players)]
    names, spellings = [clean(name, "A player") for name in players], Spellings()
    _checked_number(len(names))
    for seat, name in enumerate(names):
        if not name or is_neutral(name) or spellings.of(name) in names[:seat]:
            raise RiskError(
                f"Each player needs a name of their own, and {quoted(name)} is not one."
            )
    return tuple(names)


def _checked_number(players: object) -> int:
    return count(players, "Players", least=2, most=len(COLOURS), scope="in a game")
