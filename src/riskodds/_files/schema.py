"""The shape of JSON input, for files and requests alike. The values check themselves."""

import json
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SkipValidation,
    StrictBool,
    StrictInt,
    ValidationError,
)

from .._board.game import BY_EDITION, Game
from .._board.map import Continent, Map, Territory
from .._combat.tactics import Tactics
from .._core.errors import UnreadableError, located, quoted
from .._core.names import clean, listing, suggestion
from .._dice.rules import FAIR, Rules
from .._scenario.question import PageQuestion


def _whole_if_it_is(value: object) -> object:
    """Return 12.0 as 12, since JSON does not tell them apart and some programs write the first."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


_WHOLE = BeforeValidator(_whole_if_it_is)
Whole = Annotated[StrictInt, _WHOLE]
# The library checks these unions itself, and words the errors better.
Cards = dict[str, Annotated[SkipValidation[int | list[str] | str], _WHOLE]]
Sets = SkipValidation[str | list[int] | None]
TradeAt = Annotated[SkipValidation[int | str | None], _WHOLE]
_Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]


class Model(BaseModel):
    """A JSON object in which an unknown key is a mistake."""

    model_config = ConfigDict(extra="forbid", defer_build=True)


class RulesModel(Model):
    modifiers: list[str] = []
    dice: str = FAIR
    attack_dice: Whole | None = None
    defend_dice: Whole | None = None
    attack_faces: list[Whole] | None = None
    defend_faces: list[Whole] | None = None

    def value(self) -> Rules:
        with located("rules"):
            return Rules(**dict(self))


class TacticsModel(Model):
    attack_while: str = "2+"
    leave: Whole = 1
    until: Whole | None = None

    def value(self) -> Tactics:
        with located("tactics"):
            return Tactics(**dict(self))


class GameModel(Model):
    edition: str = "classic"
    sets: Sets = None
    sets_traded: Whole = 0
    trade_at: TradeAt = BY_EDITION
    fortify: str | None = None
    win_by: str | None = None
    capital_income: Whole | None = None
    fortify_moves: Whole = 1
    trade_after_kill: StrictBool = False

    def value(self) -> Game:
        with located("game"):
            return Game(**dict(self))


class TerritoryModel(Model):
    name: str
    continent: str
    borders: list[str]
    point: tuple[_Coordinate, _Coordinate] | None = None

    def value(self) -> Territory:
        name, continent = clean(self.name, "A name"), clean(self.continent, "A name")
        borders = dict.fromkeys(clean(border, "A name") for border in self.borders)
        return Territory(name, continent, tuple(borders), self.point)


class ContinentModel(Model):
    name: str
    bonus: Whole

    def value(self) -> Continent:
        return Continent(clean(self.name, "A name"), self.bonus)


class MapModel(Model):
    territories: list[TerritoryModel]
    continents: list[ContinentModel]

    def value(self) -> Map:
        territories = tuple(territory.value() for territory in self.territories)
        with located("map"):
            return Map(territories, tuple(continent.value() for continent in self.continents))


class HoldingModel(Model):
    owner: str | None = None
    armies: Whole = Field(0, description="Required, unless the territory is blocked.")
    modifiers: list[str] = []
    blocked: StrictBool = False


class TurnModel(Model):
    player: str
    phase: str | None = None
    to_place: Whole = 0
    conquered: StrictBool = False
    source: str | None = None
    target: str | None = None
    fewest: Whole | None = None
    killed: StrictBool | None = None
    fortified: Whole | None = None


class QuestionModel(Model):
    ask: str
    player: str
    reinforce: Whole | None = None
    opponent: str | None = None
    continent: list[str] = []
    eliminate: list[str] = []
    take: list[str] = []
    break_continent: str | None = None
    card: StrictBool = False
    hold_territories: Whole | None = None
    hold_continents: Whole | None = None
    keep: list[str] = []
    no_attack: StrictBool = False

    def value(self) -> PageQuestion:
        with located("question"):
            return PageQuestion(**dict(self))


class ScenarioModel(Model):
    format: Whole
    territories: dict[str, HoldingModel]
    path: list[str] = []
    rules: RulesModel = Field(default_factory=RulesModel)
    tactics: TacticsModel = Field(default_factory=TacticsModel)
    map: MapModel | None = None
    cards: Cards = {}
    game: GameModel = Field(default_factory=GameModel)
    order: list[str] | None = None
    turn: TurnModel | None = None
    question: QuestionModel | None = None


Shape = TypeVar("Shape", bound=Model)

_CONTAINERS: dict[type, str] = {list: "a list", dict: "an object"}
_EXPECTED = {
    "int_type": "a whole number",
    "string_type": "text in quotes",
    "bool_type": "true or false",
    "list_type": "a list in [ ]",
    "dict_type": "an object in { }",
    "model_type": "an object in { }",
}


def parse_json(text: str) -> Any:
    """Return the value in JSON text. Raises `UnreadableError` with the place and the cause."""
    try:
        return json.loads(text, object_pairs_hook=_object_with_distinct_keys)
    except UnreadableError:
        raise
    except json.JSONDecodeError as error:
        cause = _why_not_json(text, error)
        raise UnreadableError(
            f"line {error.lineno}, column {error.colno}: This is not valid JSON: {cause}"
        ) from None
    except (RecursionError, ValueError):
        raise UnreadableError("This JSON is nested too deeply, or has too long a number.") from None


def _object_with_distinct_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Return the pairs as a dict. A repeated key is an error, since a value would be lost."""
    values: dict[str, Any] = {}
    for key, value in pairs:
        if key in values:
            raise UnreadableError(f"{quoted(key)} is listed twice. Keep one.")
        values[key] = value
    return values


def _why_not_json(text: str, error: json.JSONDecodeError) -> str:
    """Return the cause of a syntax error, in plainer words for the two commonest."""
    before, rest = text[: error.pos].rstrip(), text[error.pos :].strip()
    if not rest:
        return "it ends too soon. Is it cut short?"
    if rest[0] in "}]" and before.endswith(","):
        return "there is a comma after the last item. Remove it."
    rest_of_line = rest.partition("\n")[0]
    return f"{error.msg.removesuffix(' at')}, at {quoted(rest_of_line[:20])}."


def validated(shape: type[Shape], data: object) -> Shape:
    """Return `data` as `shape`, or raise an error that names the place and the cause."""
    try:
        return shape.model_validate(data)
    except ValidationError as error:
        # A misspelt key is also a missing one, and the misspelling is the better clue.
        worst = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        raise UnreadableError(_explained(shape, worst)) from None


def _explained(shape: type[Model], problem: Mapping[str, Any]) -> str:
    """Return one of Pydantic's problems in our own words, after the path of keys to it."""
    steps = [str(step)[:60] for step in problem["loc"]]
    if problem["type"] == "extra_forbidden":
        key = steps.pop()
        known = _keys(shape, problem["loc"][:-1])
        hint = suggestion(key, known) or f" The keys here are {listing(known, 'and', 20)}."
        cause = f"There is no key called {quoted(key)}.{hint}"
    elif problem["type"] == "missing":
        cause = f"The key {quoted(steps.pop())} is missing."
    elif expected := _EXPECTED.get(problem["type"]):
        given = problem["input"]
        shown = _CONTAINERS.get(type(given)) or json.dumps(given)[:60]
        cause = f"Expected {expected}, not {shown}."
    else:
        cause = f"{problem['msg']}."
    return f"{'.'.join(steps)}: {cause}" if steps else cause


def _keys(shape: type[Model], place: tuple[str | int, ...]) -> list[str]:
    """Return the keys of the object at `place`, read from the JSON Schema."""
    schema = shape.model_json_schema()

    def follow(node: dict[str, Any]) -> dict[str, Any]:
        """Return what the node stands for: its first choice, or the definition that it names."""
        meant: dict[str, Any] = node.get("anyOf", [node])[0]
        if "$ref" in meant:
            meant = schema["$defs"][meant["$ref"].split("/")[-1]]
        return meant

    node = schema
    for step in place:
        inner = node.get("properties", {}).get(step)
        node = follow(inner or node.get("items") or node.get("additionalProperties") or {})
    return list(node.get("properties", ()))
