"""`/api/v1`: `answer_NAME` serves the question NAME, and its annotations describe the route."""

from typing import Any

from .._advice import blitz, curve, defend, luck, need
from .._advice.goals import Goals, turn_goals
from .._advice.plans import plan
from .._advice.standings import Standings, standings
from .._advice.threats.guard import Guard, best_guard
from .._advice.threats.threats import Threats, threats
from .._advice.turn import Turn, best_turn
from .._board.goal_names import GOAL_KEYWORDS
from .._board.map import Map, classic_map
from .._combat.assault import Assault, assault
from .._combat.battle import Battle, battle
from .._combat.campaign import Campaign, campaign
from .._combat.steps import Step
from .._combat.table import WinTable, win_table
from .._core.errors import UnreadableError, located
from .._dice.odds import DieOdds, RollOdds, die_odds, roll_odds
from .._files.files import map_in
from .._files.schema import validated
from .._review.review import Review, review
from . import requests


def answer_battle(request: requests.BattleRequest) -> Battle:
    """One battle."""
    return battle(request.attackers, request.defenders, exact=request.exact, **request.options())


def answer_assault(request: requests.AssaultRequest) -> Assault:
    """Several stacks against one territory."""
    return assault(request.stacks, request.defenders, rules=request.played())


def answer_rolls(request: requests.RollRequest) -> RollOdds:
    """One roll, for each pairing of dice."""
    return roll_odds(rules=request.played(), exact=request.exact)


def answer_dice(request: requests.RollRequest) -> DieOdds:
    """Die against die."""
    return die_odds(rules=request.played(), exact=request.exact)


def answer_path(request: requests.PathRequest) -> Campaign:
    """A campaign, given by attackers and defenders or by a scenario."""
    if scenario := request.on_board(request.attackers, request.defenders):
        return scenario.campaign(exact=request.exact)
    steps = _steps(request.defenders)
    return campaign(request.attackers or 0, steps, exact=request.exact, **request.options())


def answer_need(request: requests.NeedRequest) -> need.Needs:
    """The fewest attackers for a wanted chance."""
    if scenario := request.on_board(request.defenders):
        return need.needed_along(scenario, request.chance)
    return need.armies_needed(_steps(request.defenders), chance=request.chance, **request.options())


def answer_curve(request: requests.CurveRequest) -> curve.NeedCurve:
    """The fewest attackers for each of a range of defenders."""
    return curve.need_curve(request.defenders, chance=request.chance, **request.options())


def answer_table(request: requests.TableRequest) -> WinTable:
    """A grid of win chances."""
    return win_table(request.attackers, request.defenders, show=request.show, **request.options())


def answer_advise(request: requests.AdviseRequest) -> blitz.Advice:
    """Roll by hand or blitz."""
    return blitz.advise(request.attackers, request.defenders, rules=request.played())


def answer_plan(request: requests.PlanRequest) -> plan.Plan:
    """The best route to a goal."""
    keywords = request.keywords("player", "continent", "eliminate", "take", "reinforce", "effort")
    return plan.best_plan(request.all_out(), **keywords)


def answer_turn(request: requests.TurnRequest) -> Turn:
    """A whole turn, with every stack working together."""
    goal = request.keywords(*GOAL_KEYWORDS)
    options = request.keywords("player", "keep", "reinforce", "chance", "effort")
    return best_turn(request.all_out(), **options, **goal)


def answer_goals(request: requests.GoalsRequest) -> Goals:
    """Every goal for a turn, with its chance and cost."""
    return turn_goals(request.all_out(), **request.keywords("player", "reinforce", "effort"))


def answer_standings(request: requests.StandingsRequest) -> Standings:
    """An estimate of who is winning."""
    return standings(request.all_out(), **request.keywords("player", "effort"))


def answer_threats(request: requests.ThreatsRequest) -> Threats:
    """What each opponent can do to a player next turn."""
    return threats(request.all_out(), **request.keywords("player", "effort"))


def answer_guard(request: requests.GuardRequest) -> Guard:
    """The placing and fortifying move that best protect a continent, or a player's life."""
    return best_guard(
        request.all_out(), **request.keywords("player", "continent", "reinforce", "effort")
    )


def answer_defend(request: requests.DefendRequest) -> defend.Defence:
    """The best spread of armies along a line."""
    return defend.best_spread(
        **request.model_dump(exclude={"rules", "edition"}), rules=request.played()
    )


def answer_luck(request: requests.LuckRequest) -> luck.Luck:
    """How lucky a battle was, or a game."""
    rules = request.played()
    armies = request.model_dump(exclude={"rules", "edition", "log"})
    given = [number for number in armies.values() if number is not None]
    if request.log is None and len(given) == len(armies):
        return luck.battle_luck(**armies, rules=rules)
    if given or not isinstance(request.log, str | list):
        raise UnreadableError(f'Give all of {", ".join(armies)}, or else a "log".')
    with located("log"):
        if isinstance(request.log, str):
            with requests.content(request.log, "log") as content:
                return luck.luck_in(content, rules)
        rows = [dict(validated(requests.LoggedBattleModel, row)) for row in request.log]
        return luck.game_luck(rows, rules=rules)


def answer_review(request: requests.ReviewRequest) -> Review:
    """A whole game: who was winning, and whether the dice or the play decided it."""
    return review(request.record(), player=request.player, turn=request.turn, effort=request.effort)


def answer_map(request: requests.MapRequest) -> Map:
    """The classic board, or the map in a file."""
    if request.file is None:
        return classic_map()
    with located("file"), requests.content(request.file, "map") as content:
        return map_in(content)


def _steps(defenders: Any) -> list[Any]:
    """Return a path's steps as the library takes them, from one step or a list of them."""
    listed = defenders if isinstance(defenders, list) else [defenders]
    with located("defenders"):
        return [
            Step(**dict(validated(requests.StepModel, step))) if isinstance(step, dict) else step
            for step in listed
        ]
