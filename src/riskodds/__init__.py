"""Exact odds for the board game Risk: a roll, a battle, a campaign, and advice.

Armies are always counted as they stand on the territory: of 20 attackers, 19 can fight.

>>> round(battle(20, 10).win, 3)
0.965
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.4.0"

if TYPE_CHECKING:
    from ._advice.blitz import Advice, advise
    from ._advice.curve import NeedCurve, need_curve
    from ._advice.defend import Defence, best_spread
    from ._advice.goals import GoalOdds, Goals, Sweep, turn_goals
    from ._advice.luck import BattleLuck, Luck, PlayerLuck, battle_luck, game_luck
    from ._advice.need import Need, Needs, armies_needed
    from ._advice.orders import Kill, Order
    from ._advice.plans.plan import Attack, Plan, best_plan
    from ._advice.standings import Contender, Standings, standings
    from ._advice.threats.guard import Guard, Opening, best_guard
    from ._advice.threats.threats import Standing, Threat, Threats, threats
    from ._advice.turn import Alternative, Turn, best_turn
    from ._board.game import Game
    from ._board.holding import Holding
    from ._board.map import Continent, Map, Territory
    from ._board.position import Position
    from ._combat.assault import Assault, assault
    from ._combat.battle import Battle, battle
    from ._combat.campaign import Campaign, Stage, Summary, SummaryRow, campaign
    from ._combat.lookup import mean_losses, win_chance
    from ._combat.onward import path_chance
    from ._combat.outcomes import Outcome, StageOutcome
    from ._combat.replies import Reply
    from ._combat.samples import sample_battles
    from ._combat.steps import Step
    from ._combat.table import WinTable, win_table
    from ._combat.tactics import Tactics
    from ._core.errors import IllegalMoveError, RiskError, RiskWarning, UnreadableError
    from ._dice.editions import edition_rules
    from ._dice.odds import DieOdds, Pairing, Rank, RollOdds, RollOutcome, die_odds, roll_odds
    from ._dice.rules import Rules
    from ._files.files import load_map, load_scenario, save_scenario
    from ._files.scenarios import scenario_link
    from ._game.moves import Fortify
    from ._review.review import Review, ReviewedPlayer, ReviewedTurn, review
    from ._review.verdict import Moment
    from ._scenario.question import PageQuestion
    from ._scenario.scenario import Scenario
else:
    # Names load on first use, so that a battle does not wait for the file readers.
    _HOMES = {
        "_advice.blitz": ["Advice", "advise"],
        "_advice.curve": ["NeedCurve", "need_curve"],
        "_advice.defend": ["Defence", "best_spread"],
        "_advice.luck": ["BattleLuck", "Luck", "PlayerLuck", "battle_luck", "game_luck"],
        "_advice.need": ["Need", "Needs", "armies_needed"],
        "_advice.plans.plan": ["Attack", "Plan", "best_plan"],
        "_advice.threats.guard": ["Guard", "Opening", "best_guard"],
        "_advice.threats.threats": ["Standing", "Threat", "Threats", "threats"],
        "_advice.goals": ["GoalOdds", "Goals", "Sweep", "turn_goals"],
        "_advice.orders": ["Kill", "Order"],
        "_advice.standings": ["Contender", "Standings", "standings"],
        "_advice.turn": ["Alternative", "Turn", "best_turn"],
        "_combat.assault": ["Assault", "assault"],
        "_combat.battle": ["Battle", "battle"],
        "_combat.campaign": ["Campaign", "Stage", "Summary", "SummaryRow", "campaign"],
        "_combat.lookup": ["mean_losses", "win_chance"],
        "_combat.onward": ["path_chance"],
        "_combat.outcomes": ["Outcome", "StageOutcome"],
        "_combat.replies": ["Reply"],
        "_combat.samples": ["sample_battles"],
        "_combat.steps": ["Step"],
        "_combat.table": ["WinTable", "win_table"],
        "_combat.tactics": ["Tactics"],
        "_core.errors": ["IllegalMoveError", "RiskError", "RiskWarning", "UnreadableError"],
        "_dice.editions": ["edition_rules"],
        "_dice.odds": [
            "DieOdds",
            "Pairing",
            "Rank",
            "RollOdds",
            "RollOutcome",
            "die_odds",
            "roll_odds",
        ],
        "_dice.rules": ["Rules"],
        "_game.moves": ["Fortify"],
        "_files.files": ["load_map", "load_scenario", "save_scenario"],
        "_files.scenarios": ["scenario_link"],
        "_board.game": ["Game"],
        "_board.holding": ["Holding"],
        "_board.map": ["Continent", "Map", "Territory"],
        "_board.position": ["Position"],
        "_review.verdict": ["Moment"],
        "_review.review": ["Review", "ReviewedPlayer", "ReviewedTurn", "review"],
        "_scenario.question": ["PageQuestion"],
        "_scenario.scenario": ["Scenario"],
    }

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f".{home}", __name__), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


__all__ = [
    "Advice",
    "Alternative",
    "Assault",
    "Attack",
    "Battle",
    "BattleLuck",
    "Campaign",
    "Contender",
    "Continent",
    "Defence",
    "DieOdds",
    "Fortify",
    "Game",
    "GoalOdds",
    "Goals",
    "Guard",
    "Holding",
    "IllegalMoveError",
    "Kill",
    "Luck",
    "Map",
    "Moment",
    "Need",
    "NeedCurve",
    "Needs",
    "Opening",
    "Order",
    "Outcome",
    "PageQuestion",
    "Pairing",
    "Plan",
    "PlayerLuck",
    "Position",
    "Rank",
    "Reply",
    "Review",
    "ReviewedPlayer",
    "ReviewedTurn",
    "RiskError",
    "RiskWarning",
    "RollOdds",
    "RollOutcome",
    "Rules",
    "Scenario",
    "Stage",
    "StageOutcome",
    "Standing",
    "Standings",
    "Step",
    "Summary",
    "SummaryRow",
    "Sweep",
    "Tactics",
    "Territory",
    "Threat",
    "Threats",
    "Turn",
    "UnreadableError",
    "WinTable",
    "advise",
    "armies_needed",
    "assault",
    "battle",
    "battle_luck",
    "best_guard",
    "best_plan",
    "best_spread",
    "best_turn",
    "campaign",
    "die_odds",
    "edition_rules",
    "game_luck",
    "load_map",
    "load_scenario",
    "mean_losses",
    "need_curve",
    "path_chance",
    "review",
    "roll_odds",
    "sample_battles",
    "save_scenario",
    "scenario_link",
    "standings",
    "threats",
    "turn_goals",
    "win_chance",
    "win_table",
]
