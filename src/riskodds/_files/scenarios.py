"""Scenarios as JSON, and as links."""

import base64
import json
import re
import zlib
from contextlib import suppress
from dataclasses import fields
from textwrap import indent
from typing import Any
from urllib.parse import unquote

from .._board.game import USUAL, Game
from .._board.holding import Holding
from .._board.map import Map, classic_map
from .._board.setup import CAPITAL_MODIFIERS
from .._board.winning import WORLD
from .._core import limits
from .._core.errors import RiskError, UnreadableError, quoted
from .._core.names import fold
from .._core.result import plain
from .._dice.editions import EDITIONS
from .._scenario.scenario import Scenario, Situation, scenario_of
from .schema import ScenarioModel, parse_json, validated
from .text import decode

FORMATS = (1, 2, 3, 4)
"""Each only adds keys to the last, so one reader serves them all."""
_FIRST_WITH_WAYS_TO_WIN = 4

_LINK = re.compile(r"(?:https?://[^#\s]*)?#s([0-9]{1,4})=(.*)", re.S)


def scenario_from(data: object, board: Map | None = None) -> Scenario:
    """Return the scenario in parsed JSON, on `board` if one is given and else on its own map."""
    # Checked first, since a newer format may well have keys that we do not know.
    if isinstance(data, dict) and type(version := data.get("format")) in (int, float):
        _check_format(version)
    model = validated(ScenarioModel, data)
    for name, holding in model.territories.items():
        if not holding.blocked and "armies" not in holding.model_fields_set:
            raise UnreadableError(f'territories.{name[:60]}: The key "armies" is missing.')
    if model.format < _FIRST_WITH_WAYS_TO_WIN:
        _keep_playing_for_the_world(model)
    game = model.game.value()
    if "dice" not in model.rules.model_fields_set:
        model.rules.dice = EDITIONS[game.edition].dice
    return Scenario(
        {name: dict(holding) for name, holding in model.territories.items()},
        path=model.path,
        rules=model.rules.value(),
        tactics=model.tactics.value(),
        map=board or (model.map.value() if model.map else classic_map()),
        cards=model.cards,
        game=game,
        order=model.order or (),
        turn=dict(model.turn) if model.turn else None,
        question=model.question.value() if model.question else None,
    )


def _keep_playing_for_the_world(model: ScenarioModel) -> None:
    """Give an older scenario the rules of its day, in which a capital only changed the dice."""
    capitals = sum(
        not CAPITAL_MODIFIERS.isdisjoint(map(fold, holding.modifiers))
        for holding in model.territories.values()
    )
    if capitals > 1 and model.game.win_by is None:
        model.game.win_by = WORLD
    if model.game.capital_income is None:
        model.game.capital_income = 0


def scenario_data(scenario: Scenario) -> dict[str, Any]:
    """Return the JSON object for a scenario, in the newest format."""
    data: dict[str, Any] = {
        "format": FORMATS[-1],
        "territories": {name: _holding(held) for name, held in scenario.territories.items()},
        "path": list(scenario.path),
        "rules": _given(scenario.rules),
        "tactics": _given(scenario.tactics),
    }
    if scenario.cards:
        data["cards"] = plain(scenario.cards)
    if scenario.game != USUAL:
        data["game"] = _game_data(scenario.game)
    if scenario.order:
        data["order"] = list(scenario.order)
    if turn := scenario.turn:
        data["turn"] = _given(turn) if turn.phase else {"player": turn.player}
        if turn.target:
            taken = data["territories"].get(turn.target, {"armies": 0})
            data["territories"][turn.target] = {"owner": turn.player, **taken}
    if scenario.question:
        asked = _given(scenario.question).items()
        data["question"] = {key: value for key, value in asked if value or key == "reinforce"}
    if scenario.map != classic_map():
        data["map"] = scenario.map.to_dict()
    return data


def _game_data(game: Game) -> dict[str, Any]:
    """Return a game's settings as JSON. The rare house rules are there only if they are played."""
    data = _given(game) | {"trade_at": game.trade_at}
    for house_rule in ("fortify_moves", "trade_after_kill"):
        if data[house_rule] == getattr(USUAL, house_rule):
            del data[house_rule]
    return data


def scenario_text(scenario: Scenario) -> str:
    """Return the JSON with a line for each territory, so that a person can edit it."""
    return _laid_out(scenario_data(scenario)) + "\n"


def scenario_link(scenario: Situation, *, address: str = "") -> str:
    """Return the link that opens `scenario` on the board at `address`, such as a site's.

    With no address it is just the "#s4=...", which goes after that of any board.
    """
    if address and not (isinstance(address, str) and re.fullmatch(r"https?://[^\s/#]\S*", address)):
        raise RiskError(f'An address starts with "https://" or "http://", not {quoted(address)}.')
    data = scenario_data(scenario_of(scenario))
    compact = json.dumps(data, separators=(",", ":"), ensure_ascii=False)
    packed = zlib.compress(compact.encode(), wbits=-zlib.MAX_WBITS)
    code = base64.urlsafe_b64encode(packed).decode().rstrip("=")
    return f"{address.partition('#')[0]}#s{data['format']}={code}"


def is_link(text: str) -> bool:
    return bool(_LINK.fullmatch(text.strip()))


def parse_link(text: str, board: Map | None = None) -> Scenario:
    """Return the scenario in a link, with or without the address in front."""
    link = _LINK.fullmatch(text.strip())
    assert link
    _check_format(int(link[1]))
    code = "".join(unquote(link[2]).split()).rstrip("=")
    # We write bare DEFLATE. Many libraries add a zlib header, so that is read too.
    for wbits in (-zlib.MAX_WBITS, zlib.MAX_WBITS):
        inflater, data = zlib.decompressobj(wbits), b""
        with suppress(ValueError, zlib.error):
            data = inflater.decompress(base64.urlsafe_b64decode(code + "=="), limits.FILE_BYTES + 1)
        if inflater.eof or len(data) > limits.FILE_BYTES:
            return scenario_from(parse_json(decode(data)), board)
    raise UnreadableError("It is damaged or cut short. Ask for it to be sent again.")


def _check_format(version: Any) -> None:
    if version not in FORMATS:
        newest = FORMATS[-1]
        if version > newest:
            kind, advice = "a newer", "Upgrade riskodds to open it."
        else:
            kind, advice = "an unknown", f"Write {newest}."
        raise UnreadableError(
            f"format: This is {kind} format, {version!s:.20}; "
            f"this version reads formats up to {newest}. {advice}"
        )


def _holding(held: Holding) -> dict[str, Any]:
    """Return a holding as JSON, less its empty keys. Only blocked land goes without armies."""
    needed = () if held.blocked else ("armies",)
    return {key: value for key, value in _given(held).items() if value or key in needed}


def _given(value: Any) -> dict[str, Any]:
    """Return the keywords that would make this dataclass again, as JSON, less any that are None."""
    keywords = {}
    for field in fields(value):
        setting = getattr(value, field.name) if field.init else None
        if setting is not None:
            keywords[field.name] = list(setting) if isinstance(setting, tuple) else setting
    return keywords


def _laid_out(value: Any) -> str:
    """Return JSON with a line for each item of whatever holds objects, and else in one line."""
    line = json.dumps(value, ensure_ascii=False)
    if not _holds_objects(value):
        return line
    if isinstance(value, dict):
        items = [f"{_laid_out(key)}: {_laid_out(item)}" for key, item in value.items()]
    else:
        items = list(map(_laid_out, value))
    opening_bracket, closing_bracket = line[0], line[-1]
    return "\n".join([opening_bracket, indent(",\n".join(items), "  "), closing_bracket])


def _holds_objects(value: Any) -> bool:
    """Return whether there is an object anywhere inside this JSON value."""
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return any(isinstance(item, dict) or _holds_objects(item) for item in items)
