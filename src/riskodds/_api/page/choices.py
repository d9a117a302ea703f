"""How far the turn has got, and the moves that the referee allows, for the page to offer."""

from collections import Counter
from collections.abc import Sequence
from typing import NotRequired, TypedDict

from ..._board.cards import Cards, best_known_set, worth
from ..._board.hands import KINDS, UNKNOWN, Hand, cards_in, hand_size
from ..._board.languages import spelt_as
from ..._game.moves import Hold, Trade, move_data
from ..._game.phases import ATTACK, FORTIFY, MOVE_IN, PLACE, TRADE
from ..._game.reinforcements import ready_to_place, reinforcements_of
from ..._game.state import State
from ..._scenario.scenario import Scenario
from .shapes import MoveData

_SHORT_KINDS = {"wild": "wild", UNKNOWN: "?"}
_LETTERS_OF_A_KIND = 3


class SetOnOffer(TypedDict):
    label: str
    move: MoveData


class Trading(TypedDict):
    cards: int
    sets: list[SetOnOffer]
    is_plain: bool
    """Whether the first set is the obvious one, and trading it forgets no known card."""
    may_hold: bool
    must_choose: bool
    """The player chooses after a kill, and wherever the page cannot trade for them."""


class Placing(TypedDict):
    armies: int
    territories: Sequence[str]
    keeps_set: bool


class MovingIn(TypedDict):
    source: str
    target: str
    armies: int
    fewest: int
    most: int


class FortifySource(TypedDict):
    source: str
    most: int
    targets: list[str]


class EndingTurn(TypedDict):
    fortify: list[FortifySource]


class Choices(TypedDict):
    """Each kind of move is there only if it can be made."""

    player: str
    mover: str
    """Whose turn it is."""
    new_armies: int
    hand: str
    trade: NotRequired[Trading | None]
    place: NotRequired[Placing | None]
    move_in: NotRequired[MovingIn | None]
    end: NotRequired[EndingTurn | None]
    cards: NotRequired[list[str]]
    """The kinds that this turn's card may be, if it has earned one."""


def choices(scenario: Scenario) -> Choices | None:
    """Return the choices of the player in the scenario's question, if there is such a player."""
    question, players = scenario.question, scenario.position.players
    if not question or spelt_as(question.player, players) not in players:
        return None
    state = scenario.state(question.player)
    offered = Choices(
        player=state.player,
        mover=scenario.turn.player if scenario.turn else state.player,
        new_armies=reinforcements_of(state).armies,
        hand=short_hand(state.hand),
    )
    if offered["mover"] != state.player or state.winner:
        return offered
    ready = ready_to_place(state, question.reinforce)
    offered["trade"] = _trading(state) if state.phase == TRADE else None
    offered["place"] = _placing(state, question.reinforce) if ready.phase == PLACE else None
    offered["move_in"] = _moving_in(state) if state.phase == MOVE_IN else None
    offered["end"] = _ending(ready) if ready.phase in (ATTACK, FORTIFY) else None
    offered["cards"] = _kinds_to_draw(state)
    return offered


def short_hand(hand: Hand) -> str:
    """Return a hand as it is typed, such as "inf wild ?"."""
    if isinstance(hand, int):
        return str(hand)
    return " ".join(_SHORT_KINDS.get(kind, kind[:_LETTERS_OF_A_KIND]) for kind in hand)


def _kinds_to_draw(state: State) -> list[str]:
    if not state.earns_card:
        return []
    in_deck = [kind for kind in KINDS if state.deck.get(kind)]
    return [*in_deck, UNKNOWN]


def _trading(state: State) -> Trading:
    """Return the sets on offer. Those that use the fewest unseen cards come first."""
    hand, legal_moves = state.hand, state.legal_moves()
    best_set = best_known_set(hand, state.position.game)
    surely_has_set = Trade() in legal_moves
    may_hold = Hold() in legal_moves
    is_plain = surely_has_set and (best_set is not None or isinstance(hand, int))

    def unseen_in(cards: Cards) -> int:
        return (Counter(cards) - Counter(cards_in(hand))).total()

    named = [tuple(move.cards) for move in legal_moves if isinstance(move, Trade) and move.cards]
    sets: list[Cards | None] = [*sorted(named, key=unseen_in)]
    if surely_has_set and not best_set:
        sets.append(None)  # A set whose cards nobody has seen.
    if is_plain:
        sets.sort(key=lambda cards: cards != best_set)
    page_cannot_decide = not is_plain and (surely_has_set or not may_hold)
    return Trading(
        cards=hand_size(hand),
        sets=[_offer(state, cards) for cards in sets],
        is_plain=is_plain,
        may_hold=may_hold,
        must_choose=state.turn.conquered or page_cannot_decide,
    )


def _offer(state: State, cards: Cards | None) -> SetOnOffer:
    if cards:
        label = f"{short_hand(cards)}, for {worth(cards, state.position.game)}"
    else:
        label = f"Cards not seen, for {state.position.set_value(state.player)}"
    return SetOnOffer(label=label, move=move_data(Trade(cards)))


def _placing(state: State, reinforce: int | None) -> Placing:
    """Return what can be placed by hand, which counts no set unless a typed figure includes it.

    A player who must trade has nothing to place until they have chosen their set.
    """
    is_trading = state.phase == TRADE and reinforce is None
    keeps_set = is_trading and Hold() in state.legal_moves()
    if is_trading and not keeps_set:
        armies = 0
    else:
        armies = state.to_place if reinforce is None else reinforce
    territories = state.position.territories(state.player)
    return Placing(armies=armies, territories=territories, keeps_set=keeps_set)


def _moving_in(state: State) -> MovingIn:
    fewest, most = state.move_in_range()
    source, target = str(state.turn.source), str(state.turn.target)
    armies = state.position.armies(source)
    return MovingIn(source=source, target=target, armies=armies, fewest=fewest, most=most)


def _ending(state: State) -> EndingTurn:
    position = state.position
    targets_by_source: dict[str, list[str]] = {}
    for source, target in position.fortify_moves(state.player):
        targets_by_source.setdefault(source, []).append(target)
    sources = [
        FortifySource(source=source, most=position.armies(source) - 1, targets=targets)
        for source, targets in targets_by_source.items()
    ]
    return EndingTurn(fortify=sources)
