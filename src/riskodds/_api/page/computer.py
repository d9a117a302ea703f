"""A computer's whole turn, and the frames in which the page shows it."""

from typing import TypedDict

from ..._core.errors import IllegalMoveError
from ..._game.history import turns_of
from ..._game.moves import Attack, Fortify, Trade
from ..._game.referee import Player
from ..._players.raider import raider
from ..._players.simple import greedy
from ..._players.strong import Strong
from ..._players.turtle import turtle
from ..._report.moments import played
from .arrows import Arrow
from .dealer import DealtRequest, Seat
from .mending import mended
from .narration import Deed, deeds_in, placed_in, sentence_for
from .refereeing import AfterMoves, Refereeing


class Garrison(TypedDict):
    owner: str
    armies: int


class Frame(TypedDict):
    """One deed of a turn: a trade, a placing, a battle, or the turn's end."""

    text: str
    changes: dict[str, Garrison]
    """What then stands on each territory that it changed."""
    placed: dict[str, int]
    arrow: Arrow | None


class ComputerAnswer(AfterMoves):
    frames: list[Frame]
    summary: str
    """The whole turn, for someone who did not watch it."""


def computer(request: DealtRequest) -> ComputerAnswer:
    """Return the game after the turn of the computer that is to move. It sees no hidden card."""
    scenario, _ = mended(request.scenario)
    game = Refereeing(scenario, None, request.dealer, request.seed)
    player = game.state.player
    if game.state.winner:
        raise IllegalMoveError(f"The game is over: {game.state.winner} has won.")
    bot = _bot_for(request.dealer.seat_of(player), player)
    while not game.is_over:
        game.play_by_chance(bot(game.state.seen_by(player)))
    deeds = deeds_in(game.made)
    trades = [sentence_for(deed) for deed in deeds if isinstance(deed[0].move, Trade)]
    summary = " ".join([*trades, played(turns_of(game.record)[-1])])
    return ComputerAnswer(**game.finish(), frames=[_frame(deed) for deed in deeds], summary=summary)


def _bot_for(seat: Seat, player: str) -> Player:
    match seat:
        case "greedy":
            return greedy
        case "turtle":
            return turtle
        case "raider":
            return raider
        case "strong":
            return Strong()  # It remembers its plan, so each turn has one of its own.
        case "person":
            raise IllegalMoveError(f"It is {player}'s turn, and {player} is no computer.")


def _frame(deed: Deed) -> Frame:
    before, after = deed[0].before.position, deed[-1].after.position
    changes = {
        name: Garrison(owner=str(after.owner(name)), armies=after.armies(name))
        for name in after.setup.names
        if (after.owner(name), after.armies(name)) != (before.owner(name), before.armies(name))
    }
    arrow = None
    match deed[0].move:
        case Attack(source, target):
            arrow = Arrow(source=source, target=target, kind="attack")
        case Fortify(source, target):
            arrow = Arrow(source=source, target=target, kind="fortify")
    return Frame(text=sentence_for(deed), changes=changes, placed=placed_in(deed), arrow=arrow)
