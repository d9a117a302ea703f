"""`/api/v1`: a route for each command. Its body is the library function's keywords."""

import re
from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from pydantic import Field, SkipValidation, StrictBool

from .._advice import blitz, defend, luck, need
from .._advice.plans import plan
from .._combat.battle import Battle, battle
from .._combat.campaign import Campaign, campaign
from .._combat.steps import Step
from .._combat.table import WinTable, win_table
from .._combat.tactics import ALL_OUT
from .._core.errors import UnreadableError, located
from .._dice.odds import DieOdds, RollOdds, die_odds, roll_odds
from .._dice.rules import amended
from .._files.files import map_in, scenario_in
from .._files.log import parse_log
from .._files.scenarios import scenario_from
from .._files.schema import (
    MapModel,
    Model,
    RulesModel,
    ScenarioModel,
    TacticsModel,
    Whole,
    validated,
)
from .._files.text import tidy
from .._game.map import Map, classic_map
from .._game.scenario import Scenario
from .route import Route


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
Names = SkipValidation[list[str] | str]


class WithRules(Model):
    rules: RulesModel = Field(default_factory=RulesModel)


class WithTactics(WithRules):
    tactics: TacticsModel = Field(default_factory=TacticsModel)

    def options(self) -> dict[str, Any]:
        return {"rules": self.rules.value(), "tactics": self.tactics.value()}


class WithScenario(WithRules):
    scenario: SkipValidation[ScenarioModel | str | None] = Field(
        None, description="A scenario, a link, or the text of a scenario or position file."
    )
    map: SkipValidation[MapModel | str | None] = Field(
        None, description="A map, or the text of a map file, to play the scenario on."
    )

    def opened(self, tactics: Mapping[str, Any]) -> Scenario:
        """The scenario, changed by this request as the command's options would change it."""
        board = None
        if isinstance(self.map, str):
            with located("map"):
                board = map_in(_content(self.map))
        elif self.map is not None:
            board = validated(MapModel, self.map).value()
        with located("scenario"):
            if isinstance(self.scenario, str):
                scenario = scenario_in(_content(self.scenario), board)
            else:
                scenario = scenario_from(self.scenario, board)
        rules = amended(scenario.rules, self.rules.model_dump(exclude_unset=True))
        return replace(scenario, rules=rules, tactics=replace(scenario.tactics, **tactics))


class WithPath(WithScenario, WithTactics):
    defenders: Steps | None = None
    via: Names | None = None

    def on_board(self, *numbers: object) -> Scenario | None:
        """The scenario with its path, or None if the path was given by `numbers` instead."""
        if self.scenario is not None and all(number is None for number in numbers):
            scenario = self.opened(self.tactics.model_dump(exclude_unset=True))
            return scenario if self.via is None else replace(scenario, path=self.via)
        if None in numbers or self.scenario or self.via or self.map:
            wanted = '"attackers" and "defenders"' if len(numbers) > 1 else '"defenders"'
            raise UnreadableError(f'Give {wanted}, or else a "scenario".')
        return None


class RollRequest(WithRules):
    exact: StrictBool = False


class AdviseRequest(WithRules):
    attackers: Whole
    defenders: Whole


class BattleRequest(AdviseRequest, WithTactics):
    exact: StrictBool = False


class PathRequest(WithPath):
    attackers: Whole | None = None
    exact: StrictBool = False


class NeedRequest(WithPath):
    chance: SkipValidation[float | str | list[float | str] | None] = None


class TableRequest(WithTactics):
    attackers: list[Whole] = list(range(2, 31))
    defenders: list[Whole] = list(range(1, 21))


class PlanRequest(WithScenario):
    player: str
    continent: str | None = None
    eliminate: str | None = None
    take: Names | None = None
    reinforce: Whole = 0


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
        None, description="In place of one battle: the text of a battle log, or its rows."
    )


class MapRequest(Model):
    file: str | None = Field(None, description="The text of a map file; never its name.")


def answer_battle(request: BattleRequest) -> Battle:
    """One battle."""
    return battle(request.attackers, request.defenders, exact=request.exact, **request.options())


def answer_rolls(request: RollRequest) -> RollOdds:
    """One roll, for each pairing of dice."""
    return roll_odds(rules=request.rules.value(), exact=request.exact)


def answer_dice(request: RollRequest) -> DieOdds:
    """Die against die."""
    return die_odds(rules=request.rules.value(), exact=request.exact)


def answer_path(request: PathRequest) -> Campaign:
    """A campaign, given by attackers and defenders or by a scenario."""
    if scenario := request.on_board(request.attackers, request.defenders):
        return scenario.campaign(exact=request.exact)
    steps = _steps(request.defenders)
    return campaign(request.attackers or 0, steps, exact=request.exact, **request.options())


def answer_need(request: NeedRequest) -> need.Needs:
    """The fewest attackers for a wanted chance."""
    if scenario := request.on_board(request.defenders):
        return need.needed_along(scenario, request.chance)
    return need.armies_needed(_steps(request.defenders), chance=request.chance, **request.options())


def answer_table(request: TableRequest) -> WinTable:
    """A grid of win chances."""
    return win_table(request.attackers, request.defenders, **request.options())


def answer_advise(request: AdviseRequest) -> blitz.Advice:
    """Roll by hand or blitz."""
    return blitz.advise(request.attackers, request.defenders, rules=request.rules.value())


def answer_plan(request: PlanRequest) -> plan.Plan:
    """The best route to a goal."""
    goal = request.model_dump(include={"player", "continent", "eliminate", "reinforce"})
    return plan.best_plan(request.opened(asdict(ALL_OUT)), take=request.take, **goal)


def answer_defend(request: DefendRequest) -> defend.Defence:
    """The best spread of armies along a line."""
    return defend.best_spread(**request.model_dump(exclude={"rules"}), rules=request.rules.value())


def answer_luck(request: LuckRequest) -> luck.Luck:
    """How lucky a battle was, or a game."""
    rules, armies = request.rules.value(), request.model_dump(exclude={"rules", "log"})
    given = sum(number is not None for number in armies.values())
    if request.log is None and given == len(armies):
        return luck.battle_luck(**armies, rules=rules)
    if given or not isinstance(request.log, str | list):
        raise UnreadableError(f'Give all of {", ".join(armies)}, or else a "log".')
    with located("log"):
        if isinstance(request.log, str):
            return luck.luck_over(parse_log(_content(request.log)), rules)
        rows = [dict(validated(LoggedBattleModel, row)) for row in request.log]
        return luck.game_luck(rows, rules=rules)


def answer_map(request: MapRequest) -> Map:
    """The classic board, or the map in a file."""
    with located("file"):
        return classic_map() if request.file is None else map_in(_content(request.file))


def _content(text: str) -> str:
    if re.fullmatch(r"[^\n{#]{1,300}\.(csv|tsv|txt|json|map)", text, re.IGNORECASE):
        raise UnreadableError("Send the file's content, not its name.")
    return tidy(text)


def _steps(defenders: Any) -> list[Any]:
    with located("defenders"):
        return [
            Step(**dict(validated(StepModel, step))) if isinstance(step, dict) else step
            for step in (defenders if isinstance(defenders, list) else [defenders])
        ]


COMMANDS: dict[str, Route] = {
    "battle": answer_battle,
    "rolls": answer_rolls,
    "dice": answer_dice,
    "path": answer_path,
    "need": answer_need,
    "table": answer_table,
    "advise": answer_advise,
    "plan": answer_plan,
    "defend": answer_defend,
    "luck": answer_luck,
    "map": answer_map,
}
