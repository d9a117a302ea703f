"""The start of a game."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import replace

from .._board.game import USUAL, Game
from .._board.holding import Holding
from .._board.map import Map, classic_map
from .._board.position import position_of
from .._board.territories import NEUTRAL, is_neutral
from .._board.winning import CAPITALS, winner_of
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
_MORE_ON_A_CAPITAL = 3
_MOST_DEALS = 50


def deal(
    players: int | Iterable[str],
    *,
    seed: int | str | None = None,
    map: Map | None = None,
    rules: Rules = CLASSIC,
    game: Game = USUAL,
    neutral: bool = False,
) -> State:
    """Return a new game, with the territories and each player's armies shared out at random.

    `players` are their names in the order of play, or how many there are. The same `seed` gives
    the same deal. A game for capitals gives each player one. With `neutral`, it is Hasbro's game
    for two, in which a third share goes to an owner who never moves.
    """
    board, order = map or classic_map(), _names(players)
    if not isinstance(board, Map) or not isinstance(game, Game):
        raise RiskError("A deal takes a map from load_map, and a riskodds.Game.")
    if neutral and len(order) != 2:
        raise RiskError(f"The deal with a neutral is for two players, not {len(order)}.")
    cups_of(rules)  # This refuses rules that make no sense.
    owners = (NEUTRAL, *order) if neutral else order
    armies_each = round(_ARMIES_EACH[len(order)] * len(board.territories) / _CLASSIC_TERRITORIES)
    rng = random.Random(seed)
    for _ in range(_MOST_DEALS):  # A deal that gives someone the game is thrown in.
        holdings = _shared_out(board, owners, armies_each, rng)
        if game.win_by == CAPITALS:
            for player in order:
                _found_a_capital(holdings, player)
        position = position_of(board, completed(rules, game.edition), game, holdings, {})
        if not winner_of(position):
            return state_at(position, order, TurnSoFar(order[0]))
    raise RiskError(f"With {game.win_by} to win, the deal alone would give someone the game.")


def _shared_out(
    board: Map, owners: Sequence[str], armies_each: int, rng: random.Random
) -> dict[str, Holding]:
    """Return each territory with an owner and one army, and the owners' other armies scattered."""
    names = [territory.name for territory in board.territories]
    if len(names) < len(owners):
        raise RiskError(f"{len(names)} territories cannot be dealt to {len(owners)} players.")
    rng.shuffle(names)
    holdings: dict[str, Holding] = {}
    # Those who move last get any territories left over.
    for first, owner in enumerate(reversed(owners)):
        own = names[first :: len(owners)]
        scattered = rng.choices(own, k=max(armies_each - len(own), 0))
        holdings |= {name: Holding(owner, 1 + scattered.count(name)) for name in own}
    return holdings


def _found_a_capital(holdings: dict[str, Holding], player: str) -> None:
    """Make the player's largest stack their capital, as most players would choose to."""
    own = [name for name, holding in holdings.items() if holding.owner == player]
    capital = max(own, key=lambda name: holdings[name].armies)
    armies = holdings[capital].armies + _MORE_ON_A_CAPITAL
    holdings[capital] = replace(holdings[capital], armies=armies, modifiers=["capital"])


def _names(players: int | Iterable[str]) -> tuple[str, ...]:
    """Return the players' names, which are colours if only their number is given."""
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
