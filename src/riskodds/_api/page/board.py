"""What the board asks after each edit."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from ..._board.position import Position
from ..._core.counts import count
from ..._core.errors import IllegalMoveError, RiskError, UnreadableError, located
from ..._core.places import place
from ..._dice.modifiers import modifier
from ..._estimate.estimator import why_no_estimate
from ..._files.scenarios import is_link, parse_link, scenario_data, scenario_from, scenario_link
from ..._files.schema import Model, Whole
from ..._report import path as report
from ..._report.groups import grouped
from ..._report.words import armies
from ..._scenario.path import checked_step, targets
from ..._scenario.scenario import Scenario
from .catalogue import Modifier, described
from .choices import Choices, choices
from .figures import Odds, campaign_figures
from .layout import laid_out
from .mending import BoardRequest, mended
from .shapes import OrderAndTurn, ScenarioData, Table
from .translating import translatable
from .unusual import UnusualRules, house_rules, unusual_rules
from .winning import Winning, winning

_MOST_ROWS = 400
_GROUPS = 40
"""A stage with more than the most rows is shown in so many groups."""


class LinkRequest(Model):
    link: str


class StepRequest(BoardRequest):
    target: str


class StageRequest(BoardRequest):
    index: Whole


class EditionRequest(BoardRequest):
    edition: str


class PlayerTotals(TypedDict):
    name: str
    territories: int
    armies: int
    income: int
    continents: Sequence[str]


class BoardAnswer(TypedDict):
    path: Sequence[str]
    """As much of the scenario's path as is legal."""
    notice: str | None
    """Why that is not all of it."""
    fitted: OrderAndTurn
    """The order of play and the turn, as much of them as this board allows."""
    link: str
    targets: Sequence[str]
    modifiers: dict[str, Modifier]
    odds: Odds | None
    problem: str | None
    """Why a path has no odds."""
    ignored: list[str]
    """The modifiers on the path's start that would help an attacker, and that do nothing there."""
    unusual: UnusualRules
    winning: Winning
    players: list[PlayerTotals]
    choices: Choices | None
    """Those of the player in the question, if there is one."""
    no_estimate: str | None
    """Why nobody can be said to be winning."""
    warnings: NotRequired[list[str]]
    """The door adds these to any answer that has some."""


class LinkAnswer(TypedDict):
    scenario: ScenarioData


class StepAnswer(TypedDict, total=False):
    path: Sequence[str]
    why_not: str


class EditionAnswer(TypedDict):
    scenario: ScenarioData
    replaced: list[str]


class PointsAnswer(TypedDict):
    points: list[tuple[float, float]]


class OutcomeRow(TypedDict):
    kind: str
    chance: float


class StageTable(TypedDict):
    title: str
    summary: Table
    outcomes: Table
    rows: list[OutcomeRow]
    """One for each row of the outcomes, for its bar."""
    grouped: bool


def odds(request: BoardRequest) -> BoardAnswer:
    """Return the legal targets and the odds. A path that an edit has broken is cut back."""
    scenario, notice = mended(request.scenario)
    position = scenario.position
    figures = problem = None
    unentered = [name for name in scenario.path if position.setup.number(name) in position.unlisted]
    if unentered:  # To take it for empty would promise a free conquest.
        problem = f"How many armies stand on {place(unentered[0])}? Enter them to see the odds."
    elif len(scenario.path) > 1:
        try:
            figures = campaign_figures(scenario.campaign())
        except RiskError as error:
            problem = translatable(str(error))
    no_estimate = why_no_estimate(position)
    return BoardAnswer(
        path=scenario.path,
        notice=notice and translatable(notice),
        fitted=_order_and_turn(scenario),
        link=scenario_link(scenario),
        targets=targets(position, scenario.path),
        modifiers={name: described(name) for name in _modifiers_in_use(scenario)},
        odds=figures,
        problem=problem,
        ignored=_ignored_modifiers(scenario),
        unusual=unusual_rules(scenario),
        winning=winning(position),
        players=[_totals(position, player) for player in position.players],
        choices=choices(scenario),
        no_estimate=no_estimate and translatable(no_estimate),
    )


def _order_and_turn(scenario: Scenario) -> OrderAndTurn:
    data = scenario_data(scenario)
    return {key: data[key] for key in ("order", "turn") if key in data}


def link(request: LinkRequest) -> LinkAnswer:
    """Return the scenario in the page's address, with none of the readers of files to wait for."""
    with located("The link"):
        if not is_link(request.link):
            raise UnreadableError("It holds no board. Ask for it to be sent again.")
        return LinkAnswer(scenario=scenario_data(parse_link(request.link)))


def step(request: StepRequest) -> StepAnswer:
    """Return the path with one more territory, or else the reason why not."""
    scenario, _ = mended(request.scenario)
    try:
        target = checked_step(scenario.position, scenario.path, request.target)
    except IllegalMoveError as error:
        return StepAnswer(why_not=translatable(str(error)))
    return StepAnswer(path=(*scenario.path, target))


def edition(request: EditionRequest) -> EditionAnswer:
    """Return the scenario under another edition, and the player's own rules that this replaces."""
    before, _ = mended(request.scenario)
    after = before.with_edition(request.edition)
    return EditionAnswer(scenario=scenario_data(after), replaced=house_rules(before.game))


def points(request: BoardRequest) -> PointsAnswer:
    """Return where to draw each territory of a map that does not say."""
    board = scenario_from(request.scenario).map
    return PointsAnswer(points=list(laid_out(board).values()))


def stage(request: StageRequest) -> StageTable:
    """Return the table of outcomes for one stage of the path."""
    scenario, _ = mended(request.scenario)
    stages = scenario.campaign().stages
    number = count(request.index + 1, "The stage", least=1, most=len(stages))
    chosen = stages[number - 1]
    groups = grouped(chosen.outcomes, None if len(chosen.outcomes) <= _MOST_ROWS else _GROUPS)
    return StageTable(
        title=f"{translatable(report.labelled(chosen))}, held by {armies(chosen.defenders)}",
        summary=report.summary_table(chosen),
        outcomes=report.outcome_table(chosen, groups),
        rows=[OutcomeRow(kind=group.kind, chance=group.chance) for group in groups],
        grouped=len(groups) < len(chosen.outcomes),
    )


def _modifiers_in_use(scenario: Scenario) -> list[str]:
    names = set(scenario.rules.modifiers)
    for holding in scenario.territories.values():
        names.update(holding.modifiers)
    return sorted(names)


def _ignored_modifiers(scenario: Scenario) -> list[str]:
    if len(scenario.path) < 2:
        return []
    on_start = scenario.holding(scenario.path[0]).modifiers
    meanings = [(name, modifier(name)) for name in on_start]
    return [name for name, (_, meaning) in meanings if meaning.helps_attacker]


def _totals(position: Position, player: str) -> PlayerTotals:
    held = position.territories(player)
    return PlayerTotals(
        name=player,
        territories=len(held),
        armies=sum(position.armies(territory) for territory in held),
        income=position.income(player),
        continents=position.continents(player),
    )
