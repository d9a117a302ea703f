"""How far the turn has got, and the moves that the referee allows, for the page to offer."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NotRequired, TypedDict

from ..._board.cards import Cards, best_known_set, next_set_value, without, worth
from ..._board.hands import KINDS, UNKNOWN, Hand, cards_in
from ..._board.languages import spelt_as
from ..._board.position import Position
from ..._core.names import plural
from ..._game import deck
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
    armies: int
    moves: list[MoveData]


class Trading(TypedDict):
    sets: list[SetOnOffer]
    """The best or likeliest comes first. No two are worth the same and leave the same cards."""
    is_due: bool


class Placing(TypedDict):
    armies: int
    territories: Sequence[str]


class MovingIn(TypedDict):
    source: str
    target: str
    fewest: int
    most: int


class EndingTurn(TypedDict):
    fortify: dict[str, list[str]]
    """The territories that each one can fortify."""
    fortify_moves_left: int
    cards: list[str]
    """The kinds that this turn's card may be, if it has earned one."""


class Choices(TypedDict):
    """Each kind of move is there only if it can be made."""

    player: str
    mover: str
    """Whose turn it is."""
    new_armies: int
    """Those that the advice counts on, with every set that is sure."""
    hand: str
    next_set: int | None
    """What the next set brings, unless its cards decide that."""
    trade: NotRequired[Trading]
    hold: NotRequired[MoveData]
    """The move that keeps the cards, where there is nothing to place that would say so."""
    place: NotRequired[Placing]
    attacks: NotRequired[dict[str, list[str]]]
    """The territories that each one can attack."""
    move_in: NotRequired[MovingIn]
    end: NotRequired[EndingTurn]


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
        next_set=next_set_value(state.position.game),
    )
    if offered["mover"] != state.player or state.winner:
        return offered
    if question.reinforce is not None:
        if sets := reinforcements_of(state, question.reinforce).sets:
            offered["trade"] = _trading_for_typed_armies(sets, question.reinforce)
            return offered
        state = ready_to_place(state, question.reinforce)
    _add_moves(offered, state)
    return offered


def short_hand(hand: Hand) -> str:
    """Return a hand as it is typed, such as "inf wild ?"."""
    if isinstance(hand, int):
        return str(hand)
    return " ".join(_SHORT_KINDS.get(kind, kind[:_LETTERS_OF_A_KIND]) for kind in hand)


def kinds_in_deck(position: Position) -> list[str]:
    """Return the kinds that a card may be said to be as it is drawn. The first is unknown."""
    left = deck.deck_of(position)
    return [UNKNOWN, *(kind for kind in KINDS if left[kind])]


def likeliest_first(sets: Iterable[Cards], hand: Hand) -> list[Cards]:
    """Return the sets, with those first that use the fewest cards that nobody has seen."""
    held = Counter(cards_in(hand))
    return sorted(sets, key=lambda cards: (Counter[str](cards) - held).total())


def _add_moves(offered: Choices, state: State) -> None:
    position, player = state.position, state.player
    may_hold = state.phase == TRADE and Hold() in state.legal_moves()
    if state.phase == TRADE:
        offered["trade"] = Trading(sets=_sets_on_offer(state), is_due=not may_hold)
    if state.phase == PLACE or (may_hold and state.to_place):
        offered["place"] = Placing(armies=state.to_place, territories=position.territories(player))
    elif may_hold:
        offered["hold"] = move_data(Hold())
    if state.phase == MOVE_IN:
        fewest, most = state.move_in_range()
        source, target = str(state.turn.source), str(state.turn.target)
        offered["move_in"] = MovingIn(source=source, target=target, fewest=fewest, most=most)
    if state.phase == ATTACK:
        offered["attacks"] = _by_source(_attacks_on_listed_land(state))
    if state.phase in (ATTACK, FORTIFY):
        offered["end"] = EndingTurn(
            fortify=_by_source(position.fortify_moves(player)),
            fortify_moves_left=state.fortify_moves_left,
            cards=kinds_in_deck(position) if state.earns_card else [],
        )


def _attacks_on_listed_land(state: State) -> list[tuple[str, str]]:
    """Return the legal attacks, but for those on a territory whose armies nobody has entered."""
    position = state.position
    return [
        (source, target)
        for source, target in position.attacks(state.player)
        if position.setup.number(target) not in position.unlisted
    ]


def _by_source(borders: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    targets_by_source: dict[str, list[str]] = {}
    for source, target in borders:
        targets_by_source.setdefault(source, []).append(target)
    return targets_by_source


def _sets_on_offer(state: State) -> list[SetOnOffer]:
    """Return the sets that really differ. Three unknown cards are one choice for each value."""
    hand, game = state.hand, state.position.game
    named = [move.cards for move in state.legal_moves() if isinstance(move, Trade) and move.cards]
    best_set = best_known_set(hand, game)
    sets = likeliest_first((tuple(cards) for cards in named), hand)
    sets.sort(key=lambda cards: cards != best_set)
    offers: dict[tuple[int, Hand], SetOnOffer] = {}
    for cards in sets:
        armies = worth(cards, game)
        name = "A set" if isinstance(hand, int) else short_hand(cards)
        offer = SetOnOffer(
            label=f"{name}, for {armies}", armies=armies, moves=[move_data(Trade(cards))]
        )
        offers.setdefault((armies, without(hand, cards)), offer)
    return list(offers.values())


def _trading_for_typed_armies(sets: int, armies: int) -> Trading:
    """Return the one trade on offer to a player whose typed number of new armies includes sets."""
    label = f"{plural(sets, 'set')}, for {armies} new armies in all"
    return Trading(sets=[SetOnOffer(label=label, armies=armies, moves=[])], is_due=True)
