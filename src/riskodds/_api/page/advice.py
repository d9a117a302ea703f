"""Advice, worded for the page."""

from typing import Any

from ..._combat.battle import battle
from ..._combat.tactics import ALL_OUT
from ..._core.chances import percent
from ..._dice.rules import CLASSIC
from ..._report import advise as blitz_report
from ..._report import defend as defence_report
from ..._report import luck as luck_report
from ..._report import need as need_report
from ..._report.words import percentile, settings
from .. import answers, requests
from .figures import bars


class BlitzRequest(requests.AdviseRequest, requests.WithTactics):
    pass


def need(request: requests.NeedRequest) -> dict[str, Any]:
    needs = answers.answer_need(request).needs
    return {
        "needs": [{"wanted": need_report.wanted(n.wanted), "attackers": n.attackers} for n in needs]
    }


def blitz(request: BlitzRequest) -> dict[str, Any]:
    """A blitz fights to the last army, so it is not advised to someone who would stop sooner."""
    if (tactics := request.tactics.value()) != ALL_OUT:
        own = ", ".join(settings(CLASSIC, tactics))
        note = f"A blitz cannot be broken off, so it would not keep to your tactics: {own}."
        return {"move": "Roll by hand.", "ways": [], "notes": [note]}
    advice = answers.answer_advise(request)
    return {
        "move": blitz_report.move(advice).capitalize(),
        "ways": [(way, percent(chance, 2)) for way, chance in blitz_report.ways(advice)],
        "notes": blitz_report.notes(advice),
    }


def defend(request: requests.DefendRequest) -> dict[str, Any]:
    defence = answers.answer_defend(request)
    return {"table": defence_report.table(defence), "proof": defence_report.proof(defence)}


def luck(request: requests.LuckRequest) -> dict[str, Any]:
    result = answers.answer_luck(request)
    # The one whom the sentence names first: a battle's attacker, or a game's luckiest player.
    luckiest = max(result.players, key=lambda player: player.percentile)
    subject = result.players[0] if request.log is None else luckiest
    return {
        "sentence": luck_report.sentence(result),
        "percentile": percentile(subject.percentile, 2),
        "players": luck_report.player_table(result),
        "footnote": luck_report.footnote(result),
        "extremes": luck_report.extremes(result),
        "lines": list(luck_report.running_luck(result).items()),
    }


def endings(request: requests.AdviseRequest) -> dict[str, Any]:
    """The endings of an all-out battle, for a player to pick from."""
    return {
        "bars": bars(battle(request.attackers, request.defenders, rules=request.played()).outcomes)
    }
