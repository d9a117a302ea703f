"""The rules in use that differ from classic Risk, named for the line under an answer."""

from typing import TypedDict

from ..._board.game import USUAL, Game
from ..._combat.tactics import ALL_OUT, Tactics
from ..._dice.editions import EDITIONS
from ..._dice.rules import FAIR
from ..._report.words import settings
from ..._scenario.scenario import Scenario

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


class UnusualRules(TypedDict):
    """A view names only the rules that bear on its answer."""

    dice: str
    with_tactics: str
    with_game: str


def unusual_rules(scenario: Scenario) -> UnusualRules:
    dice = _battle_rules(scenario, ALL_OUT)
    return UnusualRules(
        dice=", ".join(dice),
        with_tactics=", ".join(_battle_rules(scenario, scenario.tactics)),
        with_game=", ".join([*dice, *house_rules(scenario.game)]),
    )


def house_rules(game: Game) -> list[str]:
    """Return where the cards, the fortifying and a capital's income differ from the edition's."""
    usual = Game(edition=game.edition)
    rules = []
    if game.sets != usual.sets:
        rules.append(_SETS[game.sets] if isinstance(game.sets, str) else "listed set values")
    if game.trade_at != usual.trade_at:
        if game.trade_at:
            rules.append(f"a kill trades at {game.trade_at} cards")
        else:
            rules.append("no trade on a kill")
    if game.trade_after_kill:
        rules.append("any set after a kill")
    if game.fortify_moves > 1:
        rules.append(f"{game.fortify_moves} fortifying moves")
    if game.fortify != usual.fortify:
        rules.append(_FORTIFYING[game.fortify])
    if game.capital_income != usual.capital_income:
        rules.append(f"{game.capital_income or 'no'} income from a capital")
    return rules


def _battle_rules(scenario: Scenario, tactics: Tactics) -> list[str]:
    """Return the edition, unless it is the classic one, and how battles differ from its own."""
    edition = EDITIONS[scenario.game.edition]
    rules = []
    if scenario.game.edition != USUAL.edition:
        rules.append(edition.title)
    if edition.dice != FAIR and scenario.rules.dice == FAIR:
        rules.append("fair dice")
    rules += [rule for rule in settings(scenario.rules, tactics) if rule not in edition.always]
    return rules
