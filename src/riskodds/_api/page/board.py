"""What the board asks after each edit."""

from collections.abc import Iterator
from typing import Any

from ..._board.game import USUAL, Game
from ..._board.position import Position
from ..._combat.tactics import ALL_OUT, Tactics
from ..._core.counts import count
from ..._core.errors import IllegalMoveError, RiskError
from ..._dice.editions import EDITIONS
from ..._dice.modifiers import modifier
from ..._dice.rules import FAIR
from ..._estimate.estimator import why_no_estimate
from ..._files.scenarios import scenario_data, scenario_from, scenario_link
from ..._files.schema import Whole
from ..._report import path as report
from ..._report.groups import grouped
from ..._report.words import armies, settings
from ..._scenario.path import checked_step, targets
from ..._scenario.scenario import Scenario
from .catalogue import described
from .choices import choices
from .figures import campaign_figures
from .layout import laid_out
from .mending import BoardRequest, mended

_MOST_ROWS, _GROUPS = 400, 40
_SETS = {
    "progressive": "progressive sets",
    "fixed": "fixed sets",
    "risiko": "RisiKo! sets",
    "none": "no sets",
}
_FORTIFYING: dict[str | None, str] = {
    "connected": "fortifying any distance",
    "adjacent": "fortifying next door",
    "none": "no fortifying",
}


class StepRequest(BoardRequest):
    target: str


class StageRequest(BoardRequest):
    index: Whole


class EditionRequest(BoardRequest):
    edition: str


def odds(request: BoardRequest) -> dict[str, Any]:
    """The legal targets and the odds. A path that an edit has broken is cut back, with a notice."""
    scenario, notice = mended(request.scenario)
    figures = problem = None
    if len(scenario.path) > 1:
        try:
            figures = campaign_figures(scenario.campaign())
        except RiskError as error:
            problem = str(error)
    in_use = {
        name for held in (scenario.rules, *scenario.territories.values()) for name in held.modifiers
    }
    dice = _unusual(scenario, ALL_OUT)
    return {
        "path": scenario.path,
        "notice": notice,
        "link": scenario_link(scenario),
        "targets": targets(scenario.position, scenario.path),
        "modifiers": {name: described(name) for name in sorted(in_use)},
        "odds": figures,
        "problem": problem,
        "ignored": [
            name
            for start in scenario.path[:-1][:1]
            for name in scenario.holding(start).modifiers
            if modifier(name)[1].helps_attacker
        ],
        "unusual": {
            "dice": ", ".join(dice),
            "with_tactics": ", ".join(_unusual(scenario, scenario.tactics)),
            "with_game": ", ".join([*dice, *_house_rules(scenario.game)]),
        },
        "players": [_player(scenario.position, name) for name in scenario.position.players],
        "choices": choices(scenario),
        "no_estimate": why_no_estimate(scenario.position),
    }


def step(request: StepRequest) -> dict[str, Any]:
    """The path with one more territory, or else the reason why not."""
    scenario, _ = mended(request.scenario)
    try:
        return {
            "path": (*scenario.path, checked_step(scenario.position, scenario.path, request.target))
        }
    except IllegalMoveError as error:
        return {"why_not": str(error)}


def edition(request: EditionRequest) -> dict[str, Any]:
    """The scenario under another edition, and the player's own rules that this replaces."""
    before, _ = mended(request.scenario)
    after = before.with_edition(request.edition)
    return {"scenario": scenario_data(after), "replaced": list(_house_rules(before.game))}


def points(request: BoardRequest) -> dict[str, Any]:
    """Where to draw each territory of a map that does not say."""
    return {"points": list(laid_out(scenario_from(request.scenario).map).values())}


def stage(request: StageRequest) -> dict[str, Any]:
    """One stage's result table."""
    stages = mended(request.scenario)[0].campaign().stages
    chosen = stages[count(request.index + 1, "The stage", least=1, most=len(stages)) - 1]
    groups = grouped(chosen.outcomes, None if len(chosen.outcomes) <= _MOST_ROWS else _GROUPS)
    return {
        "title": f"{report.labelled(chosen)}, held by {armies(chosen.defenders)}",
        "summary": report.summary_table(chosen),
        "outcomes": report.outcome_table(chosen, groups),
        "rows": [{"kind": group.kind, "chance": group.chance} for group in groups],
        "grouped": len(groups) < len(chosen.outcomes),
    }


def _unusual(scenario: Scenario, tactics: Tactics) -> list[str]:
    edition, rules = EDITIONS[scenario.game.edition], scenario.rules
    found = [edition.title] * (scenario.game.edition != USUAL.edition)
    found += ["fair dice"] * (edition.dice != FAIR == rules.dice)
    others = (one for one in settings(rules, tactics) if one not in edition.always)
    return [*found, *others]


def _house_rules(game: Game) -> Iterator[str]:
    """Where the cards and the fortifying differ from the edition's own."""
    usual = Game(edition=game.edition)
    if game.sets != usual.sets:
        yield _SETS[game.sets] if isinstance(game.sets, str) else "listed set values"
    if game.trade_at != usual.trade_at:
        yield f"a kill trades at {game.trade_at} cards" if game.trade_at else "no trade on a kill"
    if game.fortify != usual.fortify:
        yield _FORTIFYING[game.fortify]


def _player(position: Position, name: str) -> dict[str, Any]:
    held = position.territories(name)
    return {
        "name": name,
        "territories": len(held),
        "armies": sum(map(position.armies, held)),
        "income": position.income(name),
        "continents": position.continents(name),
    }
