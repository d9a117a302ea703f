"""How far the turn has got, and the moves that the referee allows, for the page to offer."""

from collections import Counter
from typing import Any

from ..._board.cards import Cards, best_known_set, worth
from ..._board.hands import KINDS, UNKNOWN, Hand, cards_in, hand_size
from ..._board.languages import spelt_as
from ..._game.moves import Hold, Trade, move_data
from ..._game.phases import ATTACK, MOVE_IN, PLACE, TRADE
from ..._game.reinforcements import ready_to_place, reinforcements_of
from ..._game.state import State
from ..._scenario.scenario import Scenario


def choices(scenario: Scenario) -> dict[str, Any] | None:
    """Those of the player in the scenario's question. There are none in another player's turn."""
    question, players = scenario.question, scenario.position.players
    if not question or spelt_as(question.player, players) not in players:
        return None
    state = scenario.state(question.player)
    found = {
        "player": state.player,
        "mover": scenario.turn.player if scenario.turn else state.player,
        "has_won": state.winner is not None,
        "new_armies": reinforcements_of(state).armies,
        "hand": short_hand(state.hand),
    }
    if found["mover"] != state.player:
        return found
    ready = ready_to_place(state, question.reinforce)
    return found | {
        "trade": _trading(state) if state.phase == TRADE else None,
        "place": _placing(state, question.reinforce) if ready.phase == PLACE else None,
        "move_in": _moving_in(state) if state.phase == MOVE_IN else None,
        "end": _ending(ready) if ready.phase == ATTACK else None,
        "cards": [*filter(state.deck.get, KINDS), UNKNOWN] if state.earns_card else [],
    }


def short_hand(hand: Hand) -> str:
    """A hand as it is typed, such as "inf wild ?"."""
    if isinstance(hand, int):
        return str(hand)
    return " ".join({"wild": "wild", UNKNOWN: "?"}.get(kind, kind[:3]) for kind in hand)


def _trading(state: State) -> dict[str, Any]:
    """The sets on offer. If one `is_plain`, it comes first, and trading it forgets no known card.

    The player `must_choose` after a kill, and wherever the page cannot trade for them.
    """
    hand, game, legal = state.hand, state.position.game, state.legal_moves()
    best, is_sure, may_hold = best_known_set(hand, game), Trade() in legal, Hold() in legal
    is_plain = is_sure and (best is not None or isinstance(hand, int))

    def offer(cards: Cards | None) -> dict[str, Any]:
        armies = worth(cards, game) if cards else state.position.set_value(state.player)
        label = short_hand(cards) if cards else "Cards not seen"
        return {"label": f"{label}, for {armies}", "move": move_data(Trade(cards))}

    def unknown_in(cards: Cards) -> int:
        return (Counter(cards) - Counter(cards_in(hand))).total()

    named = [tuple(move.cards) for move in legal if isinstance(move, Trade) and move.cards]
    sets: list[Cards | None] = [*sorted(named, key=unknown_in), *[None] * (is_sure and not best)]
    if is_plain:
        sets.sort(key=lambda cards: cards != best)
    return {
        "cards": hand_size(hand),
        "sets": list(map(offer, sets)),
        "is_plain": is_plain,
        "may_hold": may_hold,
        "must_choose": state.turn.conquered or (not is_plain and (is_sure or not may_hold)),
    }


def _placing(state: State, reinforce: int | None) -> dict[str, Any]:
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
    return {"armies": armies, "territories": territories, "keeps_set": keeps_set}


def _moving_in(state: State) -> dict[str, Any]:
    fewest, most = state.move_in_range()
    source, target = str(state.turn.source), state.turn.target
    armies = state.position.armies(source)
    return {"source": source, "target": target, "armies": armies, "fewest": fewest, "most": most}


def _ending(state: State) -> dict[str, Any]:
    position, targets = state.position, dict[str, list[str]]()
    for source, target in position.fortify_moves(state.player):
        targets.setdefault(source, []).append(target)
    return {
        "fortify": [
            {"source": source, "most": position.armies(source) - 1, "targets": names}
            for source, names in targets.items()
        ],
    }
