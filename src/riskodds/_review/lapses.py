"""How much a turn must cost before it is called a mistake.

The estimate is noisy, so on its word alone a turn must cost about 12 points. But a player who
passes up a free card has erred, though that costs only 3. So a *lapse*, which is a slip that any
player would own to once it is pointed out, has a lower bar of its own.
"""

from collections.abc import Iterable
from enum import Enum

from .._advice.analysis.candidate import Candidate
from .._board.position import Position
from .._board.territories import continents_of
from .._board.winning import winner_of
from .._combat.lookup import win_chance
from .._estimate.boards import board_of
from .._estimate.danger import danger_to
from .._estimate.estimator import Estimator
from .._game.deck import can_draw
from .._game.history import PastBattle, PastTurn
from .swings import Account

_MISTAKE, _LEAST_MISTAKE, _HOPE_THROWN_AWAY = 0.12, 0.07, 1 / 3
"""There is less noise for a player with little hope, who need only throw away a share of that."""
_LIKELY, _ALL_BUT_SURE = 0.6, 0.9
_HOPELESS_CHANCE, _REAL_STACK = 0.15, 5
_NOTABLY_SAFER = 0.15
_BAD_LUCK_IN_ARMIES = 2


class Lapse(Enum):
    """Each kind of lapse, with the least that it must cost in the estimate."""

    MISSED_WIN = 0.001
    SKIPPED_CARD = 0.005
    HOPELESS_ATTACK = 0.015
    OPEN_DOOR = 0.01
    MISSED_KILL = 0.04


def bar_for(lapses: Iterable[Lapse], best_estimate: float) -> float:
    """Return the least that a turn with these lapses must cost, against the `best_estimate`."""
    with_no_lapse = min(max(_HOPE_THROWN_AWAY * best_estimate, _LEAST_MISTAKE), _MISTAKE)
    return min([with_no_lapse, *(lapse.value for lapse in lapses)])


def lapses_in(account: Account, better: Candidate) -> set[Lapse]:
    """Return the lapses that a played turn seems to have, beside a `better` one. It is quick."""
    turn = account.turn
    lapses = set()
    if any(map(_is_hopeless, long_shots_in(turn))):
        lapses.add(Lapse.HOPELESS_ATTACK)
    if had_bad_dice(turn):  # Then what the player failed to do may not have been their choice.
        return lapses
    if not turn.is_map_guessed and _seems_more_exposed(turn, better):
        lapses.add(Lapse.OPEN_DOOR)
    played_end, better_end = turn.end.position, better.typical_end
    if better_end is None or better.win < _LIKELY:
        return lapses
    if winner_of(better_end) and not turn.end.winner and better.win >= _ALL_BUT_SURE:
        lapses.add(Lapse.MISSED_WIN)
    spared = set(played_end.players) - set(better_end.players)
    if any(map(played_end.cards, spared)):
        lapses.add(Lapse.MISSED_KILL)
    has_card = turn.start.turn.conquered or bool(turn.conquests)
    if not has_card and can_draw(played_end) and better.conquest_chance >= _ALL_BUT_SURE:
        lapses.add(Lapse.SKIPPED_CARD)
    return lapses


def cost_of_emptying_a_door(turn: PastTurn) -> float:
    """Return what the turn's fortifying cost, against staying put, if it seems to open a door.

    Otherwise it is 0. No dice come between those two boards, so bad luck is no excuse for it.
    """
    if turn.before_fortifying is None or turn.is_map_guessed:
        return 0
    unfortified = turn.before_fortifying.position
    homes = _homes_of(turn.player, unfortified)
    if not homes:
        return 0
    estimator = Estimator(unfortified, turn.start.order, last=turn.player)
    both_ends = board_of(unfortified, estimator.players).repeated(2)
    both_ends.armies[:, 1] = turn.end.position.armies_at
    danger_before, danger_after = danger_to(homes, estimator.map_arrays, both_ends).T
    if not (danger_after > danger_before + _NOTABLY_SAFER).any():
        return 0
    seat = estimator.players.index(turn.player)
    estimate_before, estimate_after = estimator.judged(both_ends).estimates[:, seat]
    return max(float(estimate_before - estimate_after), 0)


def chance_of(battle: PastBattle) -> float:
    """Return the chance that the attacker had, if the battle were fought to the end."""
    return float(win_chance(battle.attackers, battle.defenders, rules=battle.rules))


def long_shots_in(turn: PastTurn) -> list[PastBattle]:
    """Return the battles that a real stack began against the odds, the least likely first.

    One on a target that was attacked again is left out, since it may have been meant to soften.
    """
    last_on_each_target = {battle.target: battle for battle in turn.battles}
    long_shots = [
        battle
        for battle in last_on_each_target.values()
        if battle.attackers >= _REAL_STACK and chance_of(battle) < 2 * _HOPELESS_CHANCE
    ]
    return sorted(long_shots, key=chance_of)


def had_bad_dice(turn: PastTurn) -> bool:
    """Return whether the turn lost a battle that it should have won, or many more than it killed.

    It is a rough test. Attackers lose a little under one army for each that they kill.
    """
    was_upset = any(battle.is_lost and chance_of(battle) > 0.5 for battle in turn.battles)
    favoured = [battle for battle in turn.battles if chance_of(battle) > 0.5]
    excess_losses = sum(battle.losses - battle.kills for battle in favoured)
    return was_upset or excess_losses > _BAD_LUCK_IN_ARMIES


def _is_hopeless(battle: PastBattle) -> bool:
    return chance_of(battle) < _HOPELESS_CHANCE


def _seems_more_exposed(turn: PastTurn, better: Candidate) -> bool:
    """Return whether the played turn left a bonus or a capital more open than `better` would.

    It goes by a rough measure. A search of the threats has the last word, in `why.py`.
    """
    end = turn.end.position
    homes = _homes_of(turn.player, end)
    if not homes or better.if_won is None:
        return False
    estimator = better.valuation.estimator
    both_ends = board_of(end, estimator.players).followed_by(better.if_won.board)
    if_played, if_better = danger_to(homes, estimator.map_arrays, both_ends).T
    return bool((if_played > if_better + _NOTABLY_SAFER).any())


def _homes_of(player: str, position: Position) -> list[tuple[int, ...]]:
    """Return the territories of each continent that the player holds, and each capital."""
    setup = position.setup
    continents = [setup.continents[name] for name in continents_of(position, player)]
    capitals = [(capital,) for capital in setup.capitals if position.owner_at[capital] == player]
    return [*continents, *capitals]
