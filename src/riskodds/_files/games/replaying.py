"""The steps of a record, from following a log's events on a board.

A site has rules of its own, such as letting one army move in. So only the battles and the ends of
turns go through the referee. Between them the record holds the board as the log has it.

Where turns overlap, the record still gives them one after another, in the order in which they
started. Each battle is on the board as it stood at that moment.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile

from ..._board.cards import SET_SIZE
from ..._board.hands import UNKNOWN, Hand, hand_with
from ..._board.territories import is_neutral
from ..._combat.engine import fewest_rolls, plane_of
from ..._core import limits
from ..._core.counts import count
from ..._core.errors import IllegalMoveError
from ..._game.moves import Attack, End
from ..._game.phases import ATTACK, TurnSoFar, trading
from ..._game.record import Played, Reported, Step
from ..._game.state import State
from ..._scenario.scenario import Scenario
from .events import Began, Defeated, Drew, Event, Fought, Paid, Traded, changes_in, holdings_in
from .logged_cards import KnownCards, cards_shown_by, set_worth
from .logged_turns import stops_in_mid_turn

_LONGEST_HAND = 12
"""A longer one can only come from trades that the log does not show."""


def replayed(
    events: Sequence[Event],
    first: Scenario,
    names: dict[str, str],
    order: tuple[str, ...],
    *,
    is_simultaneous: bool,
) -> list[Step]:
    """Return the first state, and the steps after it. `names` are the map's for the log's."""
    replay = _Replay(first, names, order, is_simultaneous=is_simultaneous)
    for index, event in enumerate(events):
        if isinstance(event, Began):
            replay.begin_turn(
                event.player, _income(events, index, event.player), _turn(events, index)
            )
        else:
            replay.follow(event)
    if is_simultaneous or stops_in_mid_turn(events):
        replay.stop()
    else:
        replay.end_turn()
    return [step for turn in replay.turns for step in turn.steps]


@dataclass
class _Turn:
    """One turn's `steps` so far, and the `state` to which they lead."""

    player: str
    steps: list[Step]
    state: State
    conquered: bool = False


class _Replay:
    """The board as the log has it, and the `turns` that have led there."""

    def __init__(
        self,
        scenario: Scenario,
        names: dict[str, str],
        order: tuple[str, ...],
        *,
        is_simultaneous: bool,
    ) -> None:
        self._first, self._order = scenario.position, order
        self._is_simultaneous = is_simultaneous
        self._numbers = {name: self._first.setup.number(full) for name, full in names.items()}
        self._owners, self._armies = list(self._first.owner_at), list(self._first.armies_at)
        self._cards, self._sets = Counter[str](), scenario.game.sets_traded
        self._known_cards: KnownCards = {}
        self._open: dict[str, _Turn] = {}
        self.turns: list[_Turn] = []

    def follow(self, event: Event) -> None:
        for territory, owner in holdings_in(event):
            self._owners[self._numbers[territory]] = owner
        match event:
            case Traded(player, armies):
                known = self._known_cards.get(player, Counter())
                self._known_cards[player] = known - Counter(set_worth(armies, self._first.game))
                self._cards[player] = max(self._cards[player] - SET_SIZE, 0)
                self._sets += 1
            case Drew(player):
                self._cards[player] += 1
                if player in self._open:
                    self._open[player].conquered = False  # So that it earns no second card.
            case Fought():
                self._fight(event)
            case Defeated(player, attacker):
                self._owners = [attacker if owner == player else owner for owner in self._owners]
                self._hand_over_cards(player, attacker)
        for territory, gain in changes_in(event):
            number = self._numbers[territory]
            armies = max(self._armies[number] + gain, 1)
            self._armies[number] = count(armies, f"Armies on {territory}")
        if isinstance(event, Fought) and event.conquers:
            self._conquer(event)

    def begin_turn(self, player: str, income: int, events: Sequence[Event] = ()) -> None:
        """Start the player's turn. Its `events` show which hands must have held a set."""
        if not self._is_simultaneous:
            self.end_turn()
            self._known_cards = cards_shown_by(events, player, self._cards, self._first.game)
        if player not in self._owners or is_neutral(player):
            return
        attacking = self._state(player, conquered=False)
        start = replace(
            attacking, turn=trading(attacking.position, player, income, conquered=False)
        )
        turn = self._open[player] = _Turn(player, [start], start)
        self.turns.append(turn)
        if self._is_simultaneous:  # With no step of its own, the turn would pass for a missed one.
            turn.steps.append(attacking)
            turn.state = attacking

    def end_turn(self) -> None:
        """End the turn that is open, if there is one."""
        for turn in self._open.values():
            if turn.player in self._owners and not turn.state.winner:
                turn.conquered = False  # The log has dealt any card already.
                self._play(turn, Played(End()))
        self._open.clear()

    def stop(self) -> None:
        """Close the record with the board as it stands, and without ending a turn."""
        if not self.turns or self.turns[-1].state.winner:
            return
        last = self.turns[-1]
        if last.player in self._owners:
            state = self._state(last.player, conquered=last.conquered)
        else:
            survivor = next((name for name in self._order if name in self._owners), last.player)
            state = self._state(survivor, conquered=False)
        if state.position != last.state.position or len(last.steps) == 1:
            last.steps.append(state)

    def _fight(self, battle: Fought) -> None:
        if battle.attacker not in self._open:  # The start of their turn is missing.
            self.begin_turn(battle.attacker, income=0)
        turn = self._open.get(battle.attacker)
        if turn and (step := self._step_for(battle)):
            with suppress(IllegalMoveError):  # No dice give that result.
                self._play(turn, step)
                return
        if self.turns:
            reported = Reported(battle.attacker, battle.defender, battle.kills, battle.losses)
            (turn or self.turns[-1]).steps.append(reported)

    def _step_for(self, battle: Fought) -> Played | None:
        """Return the battle as a move, or None if it does not add up on this board."""
        source, target = self._numbers[battle.source], self._numbers[battle.target]
        attackers, defenders = self._armies[source], self._armies[target]
        left, held = attackers - battle.losses, defenders - battle.kills
        adds_up = (left > 1 and held == 0) if battle.conquers else (left > 0 and held > 0)
        fallen = battle.kills + battle.losses
        if not (adds_up and fallen and attackers > 1):
            return None
        rolls = None
        if left > 1 and held:
            rolls = fewest_rolls(plane_of(self._first.rules), (attackers, defenders), (left, held))
        names = self._first.setup.names
        return Played(Attack(names[source], names[target], rolls), (left, held))

    def _conquer(self, battle: Fought) -> None:
        target = self._numbers[battle.target]
        self._owners[target], self._armies[target] = battle.attacker, 1
        if battle.attacker in self._open:
            self._open[battle.attacker].conquered = True
        if battle.defender not in self._owners and not self._first.unlisted:
            self._hand_over_cards(battle.defender, battle.attacker)

    def _hand_over_cards(self, victim: str, killer: str) -> None:
        self._cards[killer] += self._cards.pop(victim, 0)
        victims_cards = self._known_cards.pop(victim, Counter())
        self._known_cards[killer] = self._known_cards.get(killer, Counter()) + victims_cards

    def _hand_of(self, player: str) -> Hand:
        size = min(self._cards[player], _LONGEST_HAND)
        known = list(self._known_cards.get(player, Counter()).elements())[:size]
        return hand_with([*known, *[UNKNOWN] * (size - len(known))])

    def _play(self, turn: _Turn, step: Played) -> None:
        before = self._state(turn.player, conquered=turn.conquered)
        after = before.after(*step)
        if before != turn.state:
            turn.steps.append(before)
        turn.steps.append(step)
        turn.state = after

    def _state(self, player: str, *, conquered: bool) -> State:
        """Return the board as it stands, with the player free to attack."""
        held = (name for name in self._order if self._cards[name] and name in self._owners)
        position = replace(
            self._first,
            game=replace(self._first.game, sets_traded=min(self._sets, limits.SETS_TRADED)),
            owner_at=tuple(self._owners),
            armies_at=tuple(self._armies),
            hands=tuple((name, self._hand_of(name)) for name in sorted(held)),
        )
        return State(position, self._order, TurnSoFar(player, ATTACK, conquered=conquered))


def _turn(events: Sequence[Event], began: int) -> list[Event]:
    """Return the events of the turn that begins at this index."""
    later = (events[index] for index in range(began + 1, len(events)))
    return list(takewhile(lambda event: not isinstance(event, Began), later))


def _income(events: Sequence[Event], began: int, player: str) -> int:
    """Return all that the player is paid before their next turn begins."""
    total = 0
    for index in range(began + 1, len(events)):
        event = events[index]
        if isinstance(event, Began) and event.player == player:
            break
        if isinstance(event, Paid) and event.player == player:
            total += event.armies
    return total
