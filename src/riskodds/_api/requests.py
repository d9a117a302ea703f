"""The bodies of `/api/v1` requests. Their keys are the library function's keywords."""

import json
import re
from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from pydantic import Field, SkipValidation, StrictBool

from .._board.game import BY_EDITION
from .._board.map import Map
from .._combat.tactics import ALL_OUT
from .._core.errors import UnreadableError, located
from .._dice.editions import edition_name, edition_rules
from .._dice.rules import FAIR, Rules
from .._files.files import Content, game_in, map_in, opened, scenario_in
from .._files.scenarios import scenario_from
from .._files.schema import (
    Cards,
    GameModel,
    MapModel,
    Model,
    RulesModel,
    ScenarioModel,
    Sets,
    TacticsModel,
    TradeAt,
    Whole,
    validated,
)
from .._files.text import tidy
from .._game.record import GameRecord
from .._scenario.scenario import Scenario, overridden


class StepModel(Model):
    defenders: Whole
    name: str | None = None
    modifiers: list[str] = []


class LoggedBattleModel(Model):
    attacker: str
    defender: str
    attackers: Whole
    defenders: Whole
    attackers_left: Whole
    defenders_left: Whole
    modifiers: list[str] = []
    dice: str | None = None


# The library checks these unions itself, and words the errors better.
Steps = SkipValidation[list[int | str | StepModel] | int | str]
Effort = SkipValidation[float]
Names = SkipValidation[list[str] | str]


class WithRules(Model):
    rules: RulesModel = Field(default_factory=RulesModel)
    edition: str | None = Field(
        None, description="Such as dutch or risiko. Other keys override it."
    )

    def played(self, **usual: Any) -> Rules:
        """Return the edition's rules, overridden by the question's `usual`, then by `rules`."""
        with located("edition"):
            edition = edition_name("classic" if self.edition is None else self.edition)
        with located("rules"):
            given = self.rules.model_dump(exclude_unset=True)
            return edition_rules(edition, **(usual | given))


class WithTactics(WithRules):
    tactics: TacticsModel = Field(default_factory=TacticsModel)

    def options(self) -> dict[str, Any]:
        return {"rules": self.played(), "tactics": self.tactics.value()}


class WithMap(Model):
    map: SkipValidation[MapModel | str | None] = Field(
        None, description="A map, or the text of a map file, to play on."
    )

    def board(self) -> Map | None:
        """Return the map that the request gives, if it gives one."""
        if isinstance(self.map, str):
            with located("map"), content(self.map, "map") as file_content:
                return map_in(file_content)
        return None if self.map is None else validated(MapModel, self.map).value()


class WithScenario(WithMap, WithRules):
    scenario: SkipValidation[ScenarioModel | str | None] = Field(
        None, description="A scenario, a link, or the text or data: URL of a file."
    )

    def opened(self, **changes: Any) -> Scenario:
        """Return the scenario, changed by this request as the command's options would."""
        board = self.board()
        with located("scenario"):
            if isinstance(self.scenario, str):
                with content(self.scenario, "position") as file_content:
                    scenario = scenario_in(file_content, board)
            else:
                scenario = scenario_from(self.scenario, board)
        if self.edition is not None:
            changes["game"] = changes.get("game", {}) | {"edition": self.edition}
        return overridden(scenario, rules=self.rules.model_dump(exclude_unset=True), **changes)

    def all_out(self) -> Scenario:
        """Return the scenario less its tactics, for a question in which they play no part."""
        return self.opened(tactics=asdict(ALL_OUT))

    def keywords(self, *names: str) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names}


class WithGame(WithScenario):
    cards: Cards = Field({}, description="Hands, by player, in place of the scenario's.")
    game: GameModel = Field(default_factory=GameModel)
    sets: Sets = None
    sets_traded: Whole | None = None
    trade_at: TradeAt = BY_EDITION
    fortify: str | None = None
    win_by: str | None = None
    capital_income: Whole | None = None
    fortify_moves: Whole | None = None
    trade_after_kill: StrictBool | None = None
    order: list[str] | None = None

    def opened(self, **changes: Any) -> Scenario:
        """Return the changed scenario. A setting that stands alone overrides one in `game`."""
        game = {key: getattr(self.game, key) for key in self.game.model_fields_set}
        for key in GameModel.model_fields.keys() - {"edition"}:
            if getattr(self, key) != WithGame.model_fields[key].default:
                game[key] = getattr(self, key)
        return super().opened(cards=self.cards, game=game, order=self.order, **changes)


class WithPath(WithScenario, WithTactics):
    defenders: Steps | None = None
    via: Names | None = None

    def on_board(self, *numbers: object) -> Scenario | None:
        """Return the scenario with its path, or None if the path was given by `numbers`."""
        if self.scenario is not None and all(number is None for number in numbers):
            return self.opened(tactics=self.tactics.model_dump(exclude_unset=True), via=self.via)
        if None in numbers or self.scenario or self.via or self.map:
            wanted = '"attackers" and "defenders"' if len(numbers) > 1 else '"defenders"'
            raise UnreadableError(f'Give {wanted}, or else a "scenario".')
        return None


class RollRequest(WithRules):
    exact: StrictBool = False

    def played(self, **usual: Any) -> Rules:
        """Single rolls are fair in every edition."""
        return super().played(dice=FAIR, **usual)


class AdviseRequest(WithRules):
    attackers: Whole
    defenders: Whole


class BattleRequest(AdviseRequest, WithTactics):
    exact: StrictBool = False


class AssaultRequest(WithRules):
    stacks: list[Whole]
    defenders: Whole


class PathRequest(WithPath):
    attackers: Whole | None = None
    exact: StrictBool = False


class NeedRequest(WithPath):
    chance: SkipValidation[float | str | list[float | str] | None] = None


class TableRequest(WithTactics):
    attackers: list[Whole] = list(range(2, 31))
    defenders: list[Whole] = list(range(1, 21))
    show: str = Field("wins", description='Or the attacker\'s mean "losses", or the mean "kills".')


class CurveRequest(WithTactics):
    defenders: list[Whole] = list(range(1, 31))
    chance: SkipValidation[float | str | list[float | str] | None] = None


class PlanRequest(WithScenario):
    player: str
    continent: Names | None = None
    eliminate: Names | None = None
    take: Names | None = None
    reinforce: Whole = 0
    effort: Effort = 1


class StandingsRequest(WithGame):
    player: str | None = None
    effort: Effort = 1


class ThreatsRequest(WithGame):
    player: str
    effort: Effort = 1


class GoalsRequest(ThreatsRequest):
    reinforce: Whole | None = None


class GuardRequest(GoalsRequest):
    continent: str | None = None


class TurnRequest(GoalsRequest):
    continent: Names | None = None
    eliminate: Names | None = None
    take: Names | None = None
    break_continent: str | None = None
    card: StrictBool = False
    hold_territories: Whole | None = None
    hold_continents: Whole | None = None
    keep: Names | None = None
    chance: SkipValidation[float | str | None] = None


class DefendRequest(WithRules):
    armies: Whole
    territories: Whole
    against: Whole


class LuckRequest(WithRules):
    attackers: Whole | None = None
    defenders: Whole | None = None
    attackers_left: Whole | None = None
    defenders_left: Whole | None = None
    log: SkipValidation[str | list[LoggedBattleModel] | None] = Field(
        None, description="In place of one battle: a log's text, data: URL or rows."
    )


class ReviewRequest(WithMap):
    log: str | dict[str, Any] | list[Any] = Field(
        description="A game's record or log: its JSON, its text, or a data: URL."
    )
    player: str | None = Field(None, description="Give only this player's moments, and more.")
    turn: Whole | None = Field(None, description="Give only this turn's moments.")
    effort: Effort = 1

    def record(self) -> GameRecord:
        board = self.board()
        text = self.log if isinstance(self.log, str) else json.dumps(self.log)
        with located("log"), content(text, "log") as file_content:
            return game_in(file_content, board)


class MapRequest(Model):
    file: str | None = Field(None, description="The text of a map file; never its name.")


@contextmanager
def content(text: str, kind: str) -> Iterator[Content]:
    """Yield the content of a file that was sent as text, or as bytes in a data: URL."""
    if re.fullmatch(r"[^\n{#]{1,300}\.(csv|tsv|txt|json|map|xlsx|ods)", text, re.IGNORECASE):
        raise UnreadableError("Send the file's content, not its name.")
    url = re.match(r"data:[^,;\s]*(?:;charset=([^,;\s]+))?;base64,", text)
    if not url:
        yield tidy(text)
        return
    try:
        data = b64decode("".join(text[url.end() :].split()), validate=True)
    except ValueError:
        raise UnreadableError("The base64 in this data: URL is damaged or cut short.") from None
    encoding = url[1]
    with opened(data, encoding, kind) as file_content:
        yield file_content
