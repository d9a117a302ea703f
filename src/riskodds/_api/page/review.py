"""A whole game's review, with each turn's board, worded for the page."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from ..._core.names import listing
from ..._core.places import place
from ..._files.games.records import record_from
from ..._files.scenarios import scenario_data
from ..._files.schema import Model
from ..._game.history import PastBattle, PastTurn
from ..._game.state import State
from ..._report import moments as moments_report
from ..._report import review as report
from ..._report.estimates import ASSUMES
from ..._report.standings import ContenderRow, contender_row
from ..._review.review import outline
from ..._review.review import review as review_of
from ..._review.verdict import Moment as DecidingMoment
from ..._scenario.scenario import scenario_of
from .arrows import Arrow
from .shapes import ScenarioData, Table
from .turns import TurnAnswer, worded


class ReviewRequest(Model):
    """Without its `moments`, the answer comes several times sooner."""

    record: dict[str, Any]
    moments: bool = True
    player: str | None = None


class PlayedOrder(Arrow):
    text: str


class PlayedTurn(TypedDict):
    sentence: str
    placed: dict[str, int]
    orders: list[PlayedOrder]


class Stop(TypedDict):
    title: str
    scenario: ScenarioData
    standings: list[ContenderRow]
    played: PlayedTurn | None
    """The turn that was played from this board. The last stop has none."""


class Moment(TypedDict):
    stop: int
    player: str
    change: float
    heading: str
    sentence: str
    preferred: TurnAnswer | None


class Review(TypedDict):
    sentence: str
    players: list[str]
    """They are in the order of play."""
    stops: list[Stop]
    """The start of each turn, and then the end of the game."""
    moments: list[Moment]
    no_moments: str
    luck: Table
    luck_note: str
    notes: Sequence[str]
    assumes: str
    is_map_guessed: bool


def review(request: ReviewRequest) -> Review:
    record = record_from(request.record)
    result = review_of(record, player=request.player) if request.moments else outline(record)
    past_turns, unit = result.past_turns, report.unit_of(result)
    stops = [
        _stop(_title(past, unit), past.start, reviewed.estimates, played=_played(past))
        for past, reviewed in zip(past_turns, result.turns, strict=True)
    ]
    last_title = "The end" if result.winners else "Now"
    stops.append(_stop(last_title, past_turns[-1].end, result.estimates, played=None))
    # Where only luck is judged, the first note says why, and `no_moments` already has it.
    notes = result.notes[1:] if result.luck_only else result.notes
    return Review(
        sentence=report.sentence(result),
        players=[player.name for player in result.players],
        stops=stops,
        moments=[_moment(moment) for moment in result.moments],
        no_moments=report.no_moments(result),
        luck=report.player_table(result),
        luck_note=report.table_note(result),
        notes=notes,
        assumes="" if result.luck_only else ASSUMES,
        is_map_guessed=record.guessed_map,
    )


def _title(turn: PastTurn, unit: str) -> str:
    if unit == "round":
        return f"Round {turn.number}"
    return f"Turn {turn.number}: {listing(turn.players, 'and')}"


def _stop(
    title: str, state: State, estimates: Mapping[str, float], *, played: PlayedTurn | None
) -> Stop:
    scenario = scenario_data(scenario_of(state))
    scenario.pop("map", None)  # The page has it.
    still_in = [player for player in estimates if player in state.position.players]
    ranked = sorted(still_in, key=lambda player: -estimates[player])
    standings = [contender_row(player, estimates[player]) for player in ranked]
    return Stop(title=title, scenario=scenario, standings=standings, played=played)


def _played(turn: PastTurn) -> PlayedTurn:
    names = turn.start.position.setup.names
    orders = [
        PlayedOrder(
            source=names[battle.source],
            target=names[battle.target],
            kind="attack",
            text=_fought(battle),
        )
        for battle in turn.battles
    ]
    return PlayedTurn(sentence=_what_happened(turn), placed=_placed(turn), orders=orders)


def _what_happened(turn: PastTurn) -> str:
    if turn.is_round:
        return "Only the boards before and after these turns are known."
    if not turn.is_whole:
        return "Not all that happened during this turn is known."
    return moments_report.played(turn)


def _placed(turn: PastTurn) -> dict[str, int]:
    """Return the armies placed before the first battle.

    With no battle it is empty, since new armies cannot then be told from a fortifying move.
    """
    if not turn.battles or not turn.is_whole:
        return {}
    start, ready = turn.start.position, turn.battles[0].before.position
    gains = {
        name: ready.armies(name) - start.armies(name) for name in start.territories(turn.player)
    }
    return {name: gain for name, gain in gains.items() if gain > 0}


def _fought(battle: PastBattle) -> str:
    names = battle.before.position.setup.names
    if battle.is_won:
        ending = f"won, with {battle.attackers_left:,} left"
    elif battle.is_lost:
        ending = f"lost, and {battle.defenders_left:,} held on"
    else:
        ending = f"broke off at {battle.attackers_left:,} v {battle.defenders_left:,}"
    attack = f"{place(names[battle.target])} from {place(names[battle.source])}"
    return f"{attack}, {battle.attackers:,} v {battle.defenders:,}: {ending}."


def _moment(moment: DecidingMoment) -> Moment:
    return Moment(
        stop=moment.turn - 1,
        player=moment.player,
        change=moment.change,
        heading=moments_report.heading(moment),
        sentence=moments_report.sentence(moment),
        preferred=worded(moment.preferred) if moment.preferred else None,
    )
