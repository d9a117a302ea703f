"""Game records as JSON."""

import json
from collections import Counter
from typing import Any

from pydantic import StrictBool

from ..._board.map import Map
from ..._core.counts import count
from ..._core.errors import UnreadableError, located, quoted
from ..._core.frozen import FrozenMapping
from ..._core.names import clean
from ..._game.moves import move_data, move_from
from ..._game.record import GameRecord, Played, Reported, Step, checked_turns
from ..._game.state import State
from ..._scenario.scenario import scenario_of
from ..scenarios import scenario_data, scenario_from
from ..schema import Model, Whole, validated
from .old_income import with_income_as_paid

FORMAT = 1
_OLD_SIGN_OF_A_GUESSED_MAP = "The map was built from the log."
"""Version 0.3 saved no `guessed_map`, but a note that starts like this."""


class _RecordModel(Model):
    record: Whole
    start: dict[str, Any]
    steps: list[dict[str, Any]]
    players: dict[str, str] | None = None
    forfeits: dict[str, str] | None = None
    declared: list[str] | None = None
    notes: list[str] | None = None
    luck_only: list[str] | None = None
    guessed_map: StrictBool = False


class _ReportedModel(Model):
    attacker: str
    defender: str
    kills: Whole
    losses: Whole


def is_record(data: object) -> bool:
    return isinstance(data, dict) and "record" in data


def record_from(data: object) -> GameRecord:
    """Return the record in parsed JSON. Raises `IllegalMoveError` for a step against the rules."""
    if not (isinstance(data, dict) and is_record(data)):
        raise UnreadableError('This is not the record of a game, which has the key "record".')
    if data["record"] != FORMAT:
        raise UnreadableError(
            f"This record has format {quoted(data['record'])}, and this version reads only "
            f"format {FORMAT}. Upgrade riskodds to open it."
        )
    model = validated(_RecordModel, data)
    with located("start"):
        start = scenario_from(model.start).state()
    moves = Counter(step.get("move") for step in model.steps if isinstance(step.get("move"), str))
    fewest_turns = moves["end"] + moves["fortify"] // start.position.game.fortify_moves
    checked_turns(fewest_turns, least=0)
    steps = []
    for number, step in enumerate(model.steps, start=1):
        with located(f"step {number}"):
            steps.append(_step_from(step, start.position.map))
    record = GameRecord(
        start=start,
        steps=tuple(with_income_as_paid(start, steps)),
        players=_texts(model.players),
        forfeits=_texts(model.forfeits),
        declared=tuple(clean(name, "A player") for name in model.declared or ()),
        notes=tuple(clean(note, "A note") for note in model.notes or ()),
        luck_only=tuple(clean(reason, "A note") for reason in model.luck_only or ()),
        guessed_map=model.guessed_map
        or any(note.startswith(_OLD_SIGN_OF_A_GUESSED_MAP) for note in model.notes or ()),
    )
    assert record.end  # Replaying is what checks the moves.
    return record


def record_data(record: GameRecord) -> dict[str, Any]:
    extras = {
        "players": dict(record.players),
        "forfeits": dict(record.forfeits),
        "declared": list(record.declared),
        "notes": list(record.notes),
        "luck_only": list(record.luck_only),
        "guessed_map": record.guessed_map,
    }
    data: dict[str, Any] = {"record": FORMAT}
    data |= {key: value for key, value in extras.items() if value}
    start = scenario_data(scenario_of(record.start))
    return data | {"start": start, "steps": [_step_data(step) for step in record.steps]}


def record_text(record: GameRecord) -> str:
    """Return the JSON, with a line for each step."""
    data = record_data(record)
    steps = ",\n".join(json.dumps(step, ensure_ascii=False) for step in data.pop("steps"))
    return f'{json.dumps(data, ensure_ascii=False).removesuffix("}")}, "steps": [\n{steps}\n]}}\n'


def _step_data(step: Step) -> dict[str, Any]:
    if isinstance(step, Reported):
        return {"reported": step._asdict()}
    if isinstance(step, State):
        position = scenario_data(scenario_of(step))
        position.pop("map", None)  # It is that of the start.
        return {"position": position}
    return move_data(step.move) | ({} if step.result is None else {"result": step.result})


def _step_from(data: dict[str, Any], board: Map) -> Step:
    if data.keys() == {"position"}:
        return scenario_from(data["position"], board).state()
    if data.keys() == {"reported"}:
        battle = validated(_ReportedModel, data["reported"])
        players = clean(battle.attacker, "A player"), clean(battle.defender, "A player")
        return Reported(*players, count(battle.kills, "Kills"), count(battle.losses, "Losses"))
    result = data.get("result")
    move = move_from({key: value for key, value in data.items() if key != "result"})
    return Played(move, tuple(result) if isinstance(result, list) else result)


def _texts(given: dict[str, str] | None) -> FrozenMapping[str, str]:
    pairs = (given or {}).items()
    return FrozenMapping((clean(name, "A player"), clean(text, "A note")) for name, text in pairs)
