"""The coach, which is the review's judgement of the turn that has just been played."""

from dataclasses import replace
from typing import Any, TypedDict

from ..._files.games.records import record_from
from ..._files.scenarios import scenario_data
from ..._files.schema import Model
from ..._game.history import turns_of
from ..._game.phases import TurnSoFar, beginning
from ..._game.record import GameRecord
from ..._game.state import State
from ..._report.moments import sentence
from ..._review.review import outline
from ..._review.verdict import TurnJudge
from ..._scenario.scenario import scenario_of
from .shapes import ScenarioData
from .turns import TurnAnswer, worded


class CoachRequest(Model):
    """The record ends with the turn that is to be judged."""

    record: dict[str, Any]


class Lesson(TypedDict):
    player: str
    sentence: str
    """What was played, what was better, and why."""
    better: TurnAnswer
    start: ScenarioData
    """The board before the turn, without its map."""
    steps: int
    """How many of the record's last steps belong to the turn."""


class CoachAnswer(TypedDict):
    lesson: Lesson | None
    """There is one only if the review would call the turn a mistake."""


def coach(request: CoachRequest) -> CoachAnswer:
    """Return the lesson of the record's last turn, if it has one."""
    last_turn = _last_turn_of(record_from(request.record))
    accounts = outline(last_turn).accounts
    if not accounts or not accounts[-1].turn.is_whole:
        return CoachAnswer(lesson=None)
    mistake = TurnJudge(accounts[-1], effort=1).mistake()
    if mistake is None or mistake.preferred is None:
        return CoachAnswer(lesson=None)
    lesson = Lesson(
        player=mistake.player,
        sentence=sentence(mistake),
        better=worded(mistake.preferred),
        start=_board_at(last_turn.start),
        steps=len(last_turn.steps),
    )
    return CoachAnswer(lesson=lesson)


def _last_turn_of(record: GameRecord) -> GameRecord:
    """Return a record of the last turn alone, so that no other is weighed."""
    turns = turns_of(record)
    if not turns:
        return record
    start = turns[-1].start
    first_step = max(index for index, state in enumerate(record.states()) if state == start)
    return replace(record, start=start, steps=record.steps[first_step:])


def _board_at(start: State) -> ScenarioData:
    scenario = scenario_of(start)
    if start.turn == beginning(start.position, start.player):
        scenario = replace(scenario, turn=TurnSoFar(start.player))
    data = scenario_data(scenario)
    data.pop("map", None)  # The page has it.
    return data
