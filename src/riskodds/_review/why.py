"""Why a turn was a mistake: sentences of fact on what a better turn does that it did not.

On a guessed map, nothing is said of continents or of threats, since neither is known there.
"""

from collections.abc import Iterator
from typing import NamedTuple

from .._advice.analysis.candidate import Candidate
from .._advice.analysis.gains import A_CARD, THE_GAME, Gain, gains_of, joined
from .._advice.analysis.purposes import Purpose, purpose_of, purpose_of_taking, usual_purpose_of
from .._advice.analysis.reasons import Consequences, dangers_on, deed_of, kills_opened
from .._advice.threats.threat_search import Danger
from .._board.goals import Goal
from .._board.position import Position
from .._board.territories import armies_of, held_by
from .._core.chances import percent
from .._core.errors import RiskError
from .._core.names import listing, plural
from .._core.places import place, places
from .._game.history import PastTurn
from .lapses import Lapse, chance_of, cost_of_emptying_a_door, had_bad_dice, long_shots_in

_MOST_GAINS = _MANY_IDLE_ARMIES = 3
_OPEN, _WORTH_TELLING = 0.45, 0.35
"""A threat is told if it could have been kept below the first, and smaller by the second."""
_MORE_TERRITORIES, _MORE_ARMIES = 3, 1.25


class Reason(NamedTuple):
    """A `sentence`, with its places marked, and the `lapses` that it names."""

    sentence: str
    lapses: frozenset[Lapse] = frozenset()


def reasons_against(turn: PastTurn, better: Consequences, effort: float) -> list[Reason]:
    """Return what tells the played turn from a `better` one. It is empty if no fact does."""
    reasons = [*_long_shot(turn), *_idle_armies(turn), *_gains_missed(turn, better)]
    if not (turn.is_map_guessed or purpose_of(better.candidate).wins):
        reasons += _threats_opened(turn, better, effort)
    return reasons or [*_land_and_armies(turn, better)]


def bonuses_given_up(turn: PastTurn, better: Consequences) -> str:
    """Return a sentence on the bonuses that the played turn took and the better turn would not."""
    usual = usual_purpose_of(better.candidate)
    played = _known_part(_achieved(turn), turn)
    given_up = [name for name in played.continents if name not in usual.continents]
    if not given_up or purpose_of(better.candidate).wins:
        return ""
    return f"In return, the better turn typically goes without {listing(places(given_up), 'and')}."


def gains_made(turn: PastTurn) -> list[Gain]:
    """Return the kills, capitals and bonuses that a played turn gained, for telling its story."""
    gains = gains_of(_known_part(_achieved(turn), turn), turn.start)
    return [gain for gain in gains if gain != A_CARD]


def _achieved(turn: PastTurn) -> Purpose:
    """Return what the played turn really gained."""
    if turn.end.winner == turn.player:
        return Purpose(attacks=True, wins=True)
    return purpose_of_taking(set(turn.conquests), turn.start.position, turn.player)


def _known_part(purpose: Purpose, turn: PastTurn) -> Purpose:
    """Return the purpose, less its continents if those are only guesses."""
    return purpose._replace(continents=(), broken=()) if turn.is_map_guessed else purpose


def _beyond(purpose: Purpose, other: Purpose) -> Purpose:
    """Return the part of a purpose that the `other` does not have too."""

    def without(names: tuple[str, ...], others: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in names if name not in others)

    return Purpose(
        attacks=purpose.attacks and not other.attacks,
        wins=purpose.wins and not other.wins,
        victims=without(purpose.victims, other.victims),
        continents=without(purpose.continents, other.continents),
        broken=without(purpose.broken, other.broken),
        capitals=without(purpose.capitals, other.capitals),
    )


def _long_shot(turn: PastTurn) -> Iterator[Reason]:
    """Yield a reason for the turn's least likely attack, if it made one against long odds."""
    for battle in long_shots_in(turn)[:1]:
        target = place(turn.start.position.setup.names[battle.target])
        sentence = (
            f"The attack on {target} was {battle.attackers} against {battle.defenders}, "
            f"with a chance of only {percent(chance_of(battle))}."
        )
        yield Reason(sentence, frozenset({Lapse.HOPELESS_ATTACK}))


def _idle_armies(turn: PastTurn) -> Iterator[Reason]:
    """Yield a reason if the turn placed armies where they could not attack, and left them there."""
    if turn.is_map_guessed or not turn.battles:  # With no battle, a placing is not known.
        return
    start, ready, end = turn.start.position, turn.battles[0].before.position, turn.end.position
    fronts = {source for source, _ in ready.fronts(turn.player)}
    for name in start.territories(turn.player):
        placed = ready.armies(name) - start.armies(name)
        is_inland = name not in fronts and start.setup.number(name) not in start.setup.capitals
        if is_inland and placed >= _MANY_IDLE_ARMIES and end.armies(name) >= ready.armies(name):
            where = f"{place(name)}, which borders no enemy"
            yield Reason(f"{turn.player} placed {placed} on {where}, so they could not attack.")
            return


def _gains_missed(turn: PastTurn, better: Consequences) -> Iterator[Reason]:
    """Yield what the better turn's goal gains and the played turn did not, and then what follows.

    The goal has an exact chance. What its later orders add is told only as typical.
    """
    candidate, achieved = better.candidate, _achieved(turn)
    if achieved.wins:
        return
    purpose = purpose_of(candidate)
    missed = gains_of(_known_part(_beyond(purpose, achieved), turn), turn.start)[:_MOST_GAINS]
    if missed:
        chance = percent(candidate.win)
        yield _reason_of(f"If {_what_must_work(candidate)} ({chance}), the better turn", missed)
    if purpose.wins:
        return
    further = _beyond(_beyond(usual_purpose_of(candidate), purpose), achieved)
    if later := gains_of(_known_part(further, turn), turn.start)[:_MOST_GAINS]:
        subject = "It typically also" if missed else "The better turn typically"
        yield _reason_of(subject, later)


def _what_must_work(candidate: Candidate) -> str:
    """Return what the candidate's chance is of, which may be more than the gains that are named."""
    goal = candidate.goal
    if goal.territories and (goal.continents or goal.victims):
        return f"its first {candidate.orders_for_goal} orders work"
    return "it works"


def _reason_of(subject: str, gains: list[Gain]) -> Reason:
    """Return a sentence that lists some gains, with the lapses of missing them."""
    is_named = {
        Lapse.MISSED_WIN: THE_GAME in gains,
        Lapse.MISSED_KILL: any(gain.verb == "eliminates" for gain in gains),
        Lapse.SKIPPED_CARD: A_CARD in gains,
    }
    sentence = f"{subject} {joined([str(gain) for gain in gains])}."
    return Reason(sentence, frozenset(lapse for lapse in is_named if is_named[lapse]))


def _threats_opened(turn: PastTurn, better: Consequences, effort: float) -> Iterator[Reason]:
    """Yield one threat that the played turn left open, and any kill that it handed over.

    After bad dice only its fortifying is blamed, since the rest may not have been a choice.
    """
    emptied = list(_door_emptied(turn, effort))
    yield from emptied
    if had_bad_dice(turn):
        return
    if not emptied:
        yield from _threat_left_open(turn, better, effort)
    yield from _kill_handed_over(turn, better, effort)


def _door_emptied(turn: PastTurn, effort: float) -> Iterator[Reason]:
    """Yield the gravest threat that the played turn opened by its own fortifying."""
    if turn.before_fortifying is None or not cost_of_emptying_a_door(turn):
        return
    if_unfortified = dangers_on(turn.before_fortifying.position, turn.player, effort)
    for danger, otherwise in _needless_dangers(turn, if_unfortified, effort)[:1]:
        sentence = (
            f"Fortifying left {danger.opponent} a chance of {percent(danger.win, 0)} to "
            f"{deed_of(danger)}. Before that move, the risk was {percent(otherwise.win, 0)}."
        )
        yield Reason(sentence, frozenset({Lapse.OPEN_DOOR}))


def _threat_left_open(turn: PastTurn, better: Consequences, effort: float) -> Iterator[Reason]:
    """Yield the gravest threat that the played turn left open, and the better turn would not."""
    for danger, otherwise in _needless_dangers(turn, better.dangers, effort)[:1]:
        sentence = (
            f"The turn that was played left {danger.opponent} a chance of "
            f"{percent(danger.win, 0)} to {deed_of(danger)}, which the better turn typically "
            f"holds to {percent(otherwise.win, 0)}."
        )
        yield Reason(sentence, frozenset({Lapse.OPEN_DOOR}))


def _needless_dangers(
    turn: PastTurn, otherwise: dict[Goal, Danger], effort: float
) -> list[tuple[Danger, Danger]]:
    """Return each danger after the turn that would `otherwise` be far smaller, beside that one."""
    return [
        (danger, otherwise[goal])
        for goal, danger in dangers_on(turn.end.position, turn.player, effort).items()
        if goal in otherwise and otherwise[goal].win <= min(_OPEN, danger.win - _WORTH_TELLING)
    ]


def _kill_handed_over(turn: PastTurn, better: Consequences, effort: float) -> Iterator[Reason]:
    """Yield a card holder whom the played turn left to be killed, and the better turn would not."""
    start, end, player = turn.start.position, turn.end.position, turn.player
    better_end = better.candidate.typical_end
    if better_end is None or turn.end.winner:
        return
    try:
        opened = kills_opened(start, end, player, effort)
        opened_anyway = kills_opened(start, better_end, player, effort) if opened else {}
    except RiskError:  # The stacks are past the limits of a search.
        return
    for victim in sorted(opened.keys() - opened_anyway.keys())[:1]:
        yield Reason(f"{player} left {opened[victim]}.")


def _land_and_armies(turn: PastTurn, better: Consequences) -> Iterator[Reason]:
    """Yield what each turn ends with, if the better one has clearly more. It is the last resort.

    A few more territories are no answer to a player who gained a bonus or a kill instead.
    """
    better_end = better.candidate.typical_end
    if better_end is None or had_bad_dice(turn) or gains_made(turn):
        return
    land, armies = _holdings(turn.end.position, turn.player)
    better_land, better_armies = _holdings(better_end, turn.player)
    if better_land >= land + _MORE_TERRITORIES or better_armies >= _MORE_ARMIES * armies:
        yield Reason(
            f"The better turn typically ends with {plural(better_armies, 'army', 'armies')} on "
            f"{plural(better_land, 'territory', 'territories')}, where {turn.player} ended with "
            f"{armies:,} on {land:,}."
        )


def _holdings(position: Position, player: str) -> tuple[int, int]:
    return len(held_by(position, player)), armies_of(position, player)
