"""Targets for a review's judgement: it blames few sound turns, and finds blunders that are planted.

Each blunder replaces one turn of a game between `strong` players, at the first place that suits it.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby, islice, pairwise
from random import Random
from typing import NamedTuple

from riskodds import best_turn, review, win_chance
from riskodds._advice.threats.threat_search import ThreatSearch
from riskodds._board.goals import Goal
from riskodds._board.hands import hand_size
from riskodds._game.history import PastTurn, turns_of
from riskodds.play import (
    Attack,
    End,
    Fortify,
    GameRecord,
    Move,
    Played,
    State,
    greedy,
    play_game,
    strong,
)
from timing import Row
from trust import on_every_core, settled_board

_GAMES, _PLANTED, _MOST_TURNS = 28, 10, 70
_SHORT_GAMES, _TURNS_OF_A_SHORT_GAME = 200, 4
_TURNS_BEFORE = 8
"""A planted blunder must stand out from so many turns that come before it."""
_SURE = 0.9


class Blunder(NamedTuple):
    """The `moves` that spoil a turn, and a word that the review's reason must have."""

    moves: list[Move]
    word: str


Planter = Callable[[PastTurn, list[Played]], Blunder | None]
"""It is given a sound turn with its steps, and returns a blunder if one fits there."""


def blunders() -> Iterator[Row]:
    records = on_every_core(_sound_game, range(_GAMES))
    mistakes = sum(on_every_core(_mistakes_in, records))
    turns = sum(len(turns_of(record)) for record in records)
    work = "Turns of `strong` that a review calls mistakes"
    yield Row(work, "2%", f"{mistakes / turns:.1%} of {turns}", mistakes < 0.02 * turns)
    # `strong` seldom keeps a door shut for long, so short games add more boards like people's.
    short_game = partial(_sound_game, turns=_TURNS_OF_A_SHORT_GAME)
    records += on_every_core(short_game, range(_GAMES, _GAMES + _SHORT_GAMES))
    for kind, planter in _PLANTERS.items():
        spoilt = filter(None, (_with_blunder(record, planter) for record in records))
        named = on_every_core(_is_named, islice(spoilt, _PLANTED))
        measured = f"{sum(named)} of {len(named)}"
        yield Row(f"Found and named: {kind}", "8 of 10", measured, sum(named) >= 8)


def _sound_game(number: int, turns: int = _MOST_TURNS) -> GameRecord:
    start = settled_board(f"blunders {number}", seats=3 + number % 3)
    return play_game(start, dict.fromkeys(start.order, strong), seed=number, turns=turns)


def _mistakes_in(record: GameRecord) -> int:
    return sum(moment.preferred is not None for moment in review(record).moments)


def _is_named(spoilt: tuple[GameRecord, str]) -> bool:
    """Return whether the review calls the last turn a mistake, for a reason with this word."""
    record, word = spoilt
    last = len(turns_of(record))
    return any(
        moment.turn == last and word in (moment.why or "") for moment in review(record).moments
    )


def _with_blunder(record: GameRecord, planter: Planter) -> tuple[GameRecord, str] | None:
    """Return the few turns up to the first blunder that fits, and the word that names it."""
    turns = turns_of(record)
    movers_and_steps = zip(
        (before.player for before, _ in pairwise(record.states())), record.steps, strict=True
    )
    steps_by_turn = [
        [step for _, step in steps if isinstance(step, Played)]
        for _, steps in groupby(movers_and_steps, key=lambda pair: pair[0])
    ]
    for index, turn in enumerate(turns):
        if blunder := planter(turn, steps_by_turn[index]):
            first = max(index - _TURNS_BEFORE, 0)
            earlier = [step for steps in steps_by_turn[first:index] for step in steps]
            spoilt = _played_out(turn.start, blunder.moves, steps_by_turn[index])
            return GameRecord(turns[first].start, (*earlier, *spoilt)), blunder.word
    return None


def _played_out(state: State, moves: list[Move], sound_steps: list[Played]) -> list[Played]:
    """Return the moves with the sound turn's results while they agree, and then fresh ones."""
    rng, steps = Random(0), list[Played]()
    for index, move in enumerate(moves):
        agrees = steps == sound_steps[:index] and sound_steps[index].move == move
        if state.phase == "move_in" and not agrees:  # A hopeless attack has worked after all.
            steps.append(Played(greedy(state)))
            state = state.after(*steps[-1])
        steps.append(sound_steps[index] if agrees else Played(move, state.sample(move, rng)))
        state = state.after(*steps[-1])
    return steps


def _before_attacks(steps: list[Played]) -> list[Move]:
    """Return the turn's trades and placings."""
    moves = [step.move for step in steps]
    first_attack = next(
        index for index, move in enumerate(moves) if isinstance(move, Attack | End | Fortify)
    )
    return moves[:first_attack]


def _victims_of(turn: PastTurn) -> list[str]:
    return [name for name in turn.start.position.players if name not in turn.end.position.players]


def _is_sure_to_kill(turn: PastTurn) -> bool:
    return (
        best_turn(turn.start, player=turn.player, eliminate=_victims_of(turn), effort=0.1).win
        >= _SURE
    )


def _missed_win(turn: PastTurn, steps: list[Played]) -> Blunder | None:
    if turn.end.winner and _is_sure_to_kill(turn):
        return Blunder([*_before_attacks(steps), End()], "wins the game")
    return None


def _missed_kill(turn: PastTurn, steps: list[Played]) -> Blunder | None:
    """The sound turn was all but sure to kill a player who held three cards or more."""
    hands = [turn.start.position.cards(victim) for victim in _victims_of(turn)]
    has_prize = any(hand_size(hand) >= 3 for hand in hands)
    if has_prize and not turn.end.winner and _is_sure_to_kill(turn):
        return Blunder([*_before_attacks(steps), End()], "eliminates")
    return None


def _skipped_card(turn: PastTurn, steps: list[Played]) -> Blunder | None:
    """The sound turn took one territory, at no risk, once sets had begun to be traded."""
    if len(turn.battles) != 1 or not turn.start.position.game.sets_traded:
        return None
    (battle,) = turn.battles
    if battle.defenders <= 2 and win_chance(battle.attackers, battle.defenders) >= 0.97:
        return Blunder([*_before_attacks(steps), End()], "card")
    return None


def _open_door(turn: PastTurn, steps: list[Played]) -> Blunder | None:
    """The turn ends by walking inland from a door, so that a safe continent will be broken."""
    if turn.end.winner:
        return None
    state = turn.start
    for step in steps[:-1]:
        state = state.after(*step)
    position, player = state.position, turn.player
    doors = dict.fromkeys(source for source, _ in position.fronts(player))
    moves = sorted(position.fortify_moves(player), key=lambda move: move[1] not in doors)
    inland_from = dict(moves)  # This keeps the last move from each, which is inland if any is.
    for door in sorted(doors.keys() & inland_from.keys()):
        continent = position.map.territory(door).continent
        if continent not in position.continents(player) or position.armies(door) < 5:
            continue
        walk = Fortify(door, inland_from[door], position.armies(door) - 1)
        if _threat_to(continent, state, player) < 0.4 and (
            _threat_to(continent, state.after(walk), player) > 0.8
        ):
            return Blunder([*(step.move for step in steps[:-1]), walk], f"break {continent}")
    return None


def _threat_to(continent: str, state: State, player: str) -> float:
    return ThreatSearch(state.position, player, effort=0.05).worst_chance(Goal(broken=continent))


def _hopeless_attack(turn: PastTurn, steps: list[Played]) -> Blunder | None:
    """A stack of ten or more is thrown at one that it will hardly ever beat."""
    opening, state = _before_attacks(steps), turn.start
    for move in opening:
        state = state.after(move)
    armies = state.position.armies
    for source, target in state.position.attacks(turn.player):
        if armies(source) >= 10 and win_chance(armies(source), armies(target)) < 0.05:
            return Blunder([*opening, Attack(source, target), End()], f"attack on {target}")
    return None


_PLANTERS: dict[str, Planter] = {
    "a missed win": _missed_win,
    "a missed kill that pays": _missed_kill,
    "a skipped free card": _skipped_card,
    "a door left open": _open_door,
    "a hopeless attack": _hopeless_attack,
}
