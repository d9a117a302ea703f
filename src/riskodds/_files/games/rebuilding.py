"""A record from a log's events.

A site has rules of its own, such as several fortifying moves. So only the battles and the ends of
turns go through the referee. Between them the record holds the board as the log has it.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ..._board.cards import SET_SIZE
from ..._board.map import Map
from ..._board.position import NEUTRAL, is_neutral
from ..._core import limits
from ..._core.counts import count
from ..._core.errors import UnreadableError
from ..._core.names import listing
from ..._game.history import fewest_rolls
from ..._game.moves import Attack, End
from ..._game.phases import ATTACK, TurnSoFar, trading
from ..._game.record import GameRecord, Played, Reported, Step, checked_turns
from ..._game.state import State
from ..._scenario.scenario import Scenario
from .events import (
    Began,
    Drew,
    Event,
    Fought,
    Paid,
    Traded,
    Won,
    changes_in,
    holdings_in,
)
from .logged_game import doubled_turns, first_armies, game_of, order_of, with_trades_in_place
from .logged_map import first_owners, map_for

_LONGEST_HAND = 12
"""A longer one can only come from trades that the log does not show."""


def rebuilt(logged: Sequence[Event], given: Map | None, *, dealt: int, trade_at: int) -> GameRecord:
    """On the site, each territory is `dealt` so many armies, and a kill forces a `trade_at` so many
    cards."""
    turns = checked_turns(sum(isinstance(event, Began) for event in logged), least=0)
    if not turns or not any(map(holdings_in, logged)):
        raise UnreadableError("This log has no whole turn in it. Copy it from its first line.")
    events = list(with_trades_in_place(logged))
    board, names, notes = map_for(events, given)
    armies, guesses = first_armies(events, dealt)
    notes += [*guesses, *doubled_turns(events)]
    owners = first_owners(events)
    holdings = {names[one]: {"owner": owners[one], "armies": armies[one]} for one in owners}
    if unnamed := [one.name for one in board.territories if one.name not in holdings]:
        holdings |= {name: {"owner": NEUTRAL, "armies": dealt} for name in unnamed}
        notes.append(f"The log never names {listing(unnamed, 'or', 4)}, taken here as neutral.")
    replay = _Replay(
        Scenario(holdings, map=board, game=game_of(logged, trade_at)), names, order_of(events)
    )
    for index, event in enumerate(events):
        replay.follow(event, _income(events, index) if isinstance(event, Began) else 0)
    replay.end_turn()
    if not replay.steps:
        raise UnreadableError("In this log, nobody who takes a turn holds a territory.")
    start, *steps = replay.steps
    assert isinstance(start, State)
    winners = tuple(dict.fromkeys(event.player for event in events if isinstance(event, Won)))
    return GameRecord(start, tuple(steps), declared=winners, notes=tuple(notes))


class _Replay:
    """The board as the log has it, and the `steps` that have led there."""

    def __init__(self, scenario: Scenario, names: dict[str, str], order: tuple[str, ...]) -> None:
        self._first, self._order = scenario.position, order
        self._numbers = {name: self._first.setting.number(full) for name, full in names.items()}
        self._owners, self._armies = list(self._first.owner_at), list(self._first.armies_at)
        self._cards, self._sets = Counter[str](), scenario.game.sets_traded
        self._player: str | None = None
        self._conquered = False
        self._refereed: State | None = None
        self.steps: list[Step] = []

    def follow(self, event: Event, income: int) -> None:
        for territory, owner in holdings_in(event):
            self._owners[self._numbers[territory]] = owner
        match event:
            case Began(player):
                self._begin_turn(player, income)
            case Traded(player):
                self._cards[player] = max(self._cards[player] - SET_SIZE, 0)
                self._sets += 1
            case Drew(player):
                self._cards[player] += 1
            case Fought():
                self._fight(event)
        for territory, gain in changes_in(event):
            at = self._numbers[territory]
            self._armies[at] = count(max(self._armies[at] + gain, 1), f"Armies on {territory}")
        if isinstance(event, Fought) and event.conquers:
            self._conquer(event)

    def end_turn(self) -> None:
        if self._player in self._owners and not (self._refereed and self._refereed.winner):
            self._conquered = False  # The log has dealt any card already.
            self._play(Played(End()))
        self._player = None

    def _begin_turn(self, player: str, income: int) -> None:
        self.end_turn()
        if player in self._owners and not is_neutral(player):
            self._player, self._conquered = player, False
            state = self._state()
            turn = trading(state.position, player, income, conquered=False)
            self._refereed = replace(state, turn=turn)
            self.steps.append(self._refereed)

    def _fight(self, battle: Fought) -> None:
        if battle.attacker != self._player:  # The start of their turn is missing.
            self._begin_turn(battle.attacker, 0)
        source, target = self._numbers[battle.source], self._numbers[battle.target]
        left, held = self._armies[source] - battle.losses, self._armies[target] - battle.kills
        adds_up = (left > 1 and held == 0) if battle.conquers else (left > 0 and held > 0)
        fallen = battle.kills + battle.losses
        can_attack = self._player not in (None, battle.defender) and self._armies[source] > 1
        if adds_up and can_attack and fallen:
            names = self._first.setting.names
            start = self._armies[source], self._armies[target]
            rolls = fewest_rolls(*start, fallen, self._first.rules) if left > 1 and held else None
            self._play(Played(Attack(names[source], names[target], rolls), (left, held)))
        elif self.steps:
            self.steps.append(
                Reported(battle.attacker, battle.defender, battle.kills, battle.losses)
            )

    def _conquer(self, battle: Fought) -> None:
        target = self._numbers[battle.target]
        self._owners[target], self._armies[target], self._conquered = battle.attacker, 1, True
        if battle.defender not in self._owners:
            self._cards[battle.attacker] += self._cards.pop(battle.defender, 0)

    def _play(self, step: Played) -> None:
        if (state := self._state()) != self._refereed:
            self.steps.append(state)
        self._refereed = state.after(*step)
        self.steps.append(step)

    def _state(self) -> State:
        """With the player free to attack."""
        held = (name for name in self._order if self._cards[name] and name in self._owners)
        position = replace(
            self._first,
            game=replace(self._first.game, sets_traded=min(self._sets, limits.SETS_TRADED)),
            owner_at=tuple(self._owners),
            armies_at=tuple(self._armies),
            hands=tuple((name, min(self._cards[name], _LONGEST_HAND)) for name in sorted(held)),
        )
        turn = TurnSoFar(str(self._player), ATTACK, conquered=self._conquered)
        return State(position, self._order, turn)


def _income(events: Sequence[Event], began: int) -> int:
    """All that is paid before the next turn begins."""
    total = 0
    for index in range(began + 1, len(events)):
        if isinstance(event := events[index], Began):
            break
        total += event.armies if isinstance(event, Paid) else 0
    return total
