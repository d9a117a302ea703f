"""A record told turn by turn and battle by battle."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile
from typing import NamedTuple

from .._core.names import plural
from .._dice.rules import FAIR, Rules, is_balanced
from .moves import Attack, Fortify
from .phases import PLACE, TRADE
from .record import GameRecord, Played, Reported
from .state import State


class PastBattle(NamedTuple):
    """All the rolls in a row from `source` against `target`, which go by number.

    It ends `after` the last of them, before anyone moves in. Its `rules` are those that it was
    fought by: rolls that were counted were thrown by hand.
    """

    before: State
    after: State
    source: int
    target: int
    rules: Rules
    attackers_left: int
    defenders_left: int

    @property
    def attacker(self) -> str:
        return self.before.player

    @property
    def defender(self) -> str:
        return str(self.before.position.owner_at[self.target])

    @property
    def attackers(self) -> int:
        return self.before.position.armies_at[self.source]

    @property
    def defenders(self) -> int:
        return self.before.position.armies_at[self.target]

    @property
    def kills(self) -> int:
        return self.defenders - self.defenders_left

    @property
    def losses(self) -> int:
        return self.attackers - self.attackers_left

    @property
    def is_won(self) -> bool:
        return not self.defenders_left

    @property
    def is_lost(self) -> bool:
        """A battle that is neither won nor lost was broken off."""
        return self.attackers_left == 1


@dataclass
class PastTurn:
    """One player's turn, from its `start` to its `end`, which is the start of the next.

    `battles` leave out walks into empty land. `is_known` is False if the board changed by moves
    that the record does not have. `is_finished` is False if the record stops in the middle of it.
    `before_fortifying` is None if the player did not fortify.

    Where a record jumps from one board to another, this may span several players' turns. Then they
    are its `movers`, and it is nobody's own. `is_map_guessed` is as in the record, and
    `borders_fought_over` are the pairs of territories that had a battle in any turn of it.
    """

    number: int
    start: State
    end: State
    battles: list[PastBattle] = field(default_factory=list)
    reported: list[Reported] = field(default_factory=list)
    before_fortifying: State | None = None
    is_known: bool = True
    is_finished: bool = False
    movers: tuple[str, ...] = ()
    is_map_guessed: bool = False
    borders_fought_over: frozenset[frozenset[int]] = frozenset()

    @property
    def player(self) -> str:
        return self.start.player

    @property
    def players(self) -> tuple[str, ...]:
        """Everyone who moved in it, which is nearly always its `player` alone."""
        return self.movers or (self.player,)

    @property
    def is_round(self) -> bool:
        """Whether it spans several players' turns."""
        return len(self.players) > 1

    @property
    def conquests(self) -> list[int]:
        """The territories that its player took, in the order of the map."""
        owners = zip(self.start.position.owner_at, self.end.position.owner_at, strict=True)
        return [
            territory
            for territory, (before, after) in enumerate(owners)
            if before != self.player and after == self.player
        ]

    @property
    def is_whole(self) -> bool:
        """Whether its battles account for all that was won and lost in it."""
        return self.is_known and not self.reported


def length_of(turns: Sequence[PastTurn]) -> str:
    """Return how many there are, as in "5 turns" or "1 turn and 2 rounds"."""
    rounds = sum(turn.is_round for turn in turns)
    if not rounds:
        return plural(len(turns), "turn")
    if rounds == len(turns):
        return plural(rounds, "round")
    return f"{plural(len(turns) - rounds, 'turn')} and {plural(rounds, 'round')}"


def turns_of(record: GameRecord) -> list[PastTurn]:
    """Return the turns in which anything happened, numbered from 1 over all players."""
    turns = [PastTurn(1, record.start, record.start)]
    for step, (before, after) in zip(record.steps, pairwise(record.states()), strict=True):
        turn = turns[-1]
        if isinstance(step, State) and before is turn.start and _is_a_fresh_start(before, after):
            turn.start = turn.end = after
            if len(turns) > 1:
                turns[-2].end = after  # The turn before ends where this one starts.
            continue
        is_first_step = turn.end is turn.start
        turn.end, is_over = after, False
        if isinstance(step, Reported):
            turn.reported.append(step)
        elif isinstance(step, State):
            is_over = after.player != before.player or _is_unbegun(after)
            has_fought = _others_land(before, turn.player) != _others_land(after, turn.player)
            turn.is_known &= not (is_over or has_fought)
            wins_in_a_round = after.winner and len(turns) > 1 and turns[-2].is_round
            if is_first_step and (is_over or wins_in_a_round):
                turn.movers = _movers_between(before, after)
        elif isinstance(step.move, Attack):
            _add_battle(turn.battles, before, step, after)
        else:
            is_over = before.is_ended_by(step.move)
            if isinstance(step.move, Fortify):
                turn.before_fortifying = turn.before_fortifying or before
        turn.is_finished = is_over or bool(after.winner)
        if is_over:
            turns.append(PastTurn(len(turns) + 1, after, after))
    battles = [battle for turn in turns for battle in turn.battles]
    borders_fought_over = frozenset(frozenset((battle.source, battle.target)) for battle in battles)
    for turn in turns:
        turn.is_map_guessed = record.guessed_map
        turn.borders_fought_over = borders_fought_over
    return turns[:-1] if turns[-1].end is turns[-1].start else turns


def _movers_between(before: State, after: State) -> tuple[str, ...]:
    """Return those whose turns come from one board up to the next, which is a round at most."""
    seat = before.order.index(before.player)
    following = (*before.order[seat + 1 :], *before.order[:seat])
    between = takewhile(lambda player: player != after.player, following)
    return (before.player, *(player for player in between if player in before.position.players))


def _add_battle(battles: list[PastBattle], before: State, step: Played, after: State) -> None:
    """Add an attack to the battles, as part of the last one if it only carries that on."""
    assert isinstance(step.move, Attack)
    assert isinstance(step.result, tuple)
    setup = before.position.setup
    source, target = setup.number(step.move.source), setup.number(step.move.target)
    rules = setup.rules_at(target)
    if step.move.rolls and is_balanced(rules):
        rules = replace(rules, dice=FAIR)
    battle = PastBattle(before, after, source, target, rules, *step.result)
    if battles and battles[-1].after is before:
        last = battles[-1]
        if (last.source, last.target, last.rules) == (source, target, rules):
            battle = battle._replace(before=battles.pop().before)
    if battle.defenders:
        battles.append(battle)


def _is_unbegun(state: State) -> bool:
    """Return whether the player is still getting the armies that start a turn."""
    return state.phase in (TRADE, PLACE) and not state.turn.conquered


def _is_a_fresh_start(before: State, after: State) -> bool:
    """Return whether `after` only says who moves, or with what, as when a turn is missed."""
    old, new = before.position, after.position
    is_same_board = (old.owner_at, old.armies_at) == (new.owner_at, new.armies_at)
    return is_same_board and (_is_unbegun(after) or after.player != before.player)


def _others_land(state: State, player: str) -> list[int]:
    owners = state.position.owner_at
    return [territory for territory, owner in enumerate(owners) if owner != player]
