"""Advice about one battle, and its luck, worded for the page."""

from typing import TypedDict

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
from .figures import Bar, bars
from .shapes import Table


class BlitzRequest(requests.AdviseRequest, requests.WithTactics):
    pass


class Need(TypedDict):
    wanted: str
    attackers: int


class NeedAnswer(TypedDict):
    needs: list[Need]


class BlitzAnswer(TypedDict):
    move: str
    ways: list[tuple[str, str]]
    """Each way to fight the battle, with its chance."""
    notes: list[str]


class DefendAnswer(TypedDict):
    table: Table
    proof: str


class Luck(TypedDict):
    sentence: str
    percentile: str
    players: Table
    footnote: str
    extremes: list[str]
    lines: list[tuple[str, list[tuple[int, float]]]]
    """Each player's luck so far, by battle."""


class EndingsAnswer(TypedDict):
    bars: list[Bar]


def need(request: requests.NeedRequest) -> NeedAnswer:
    needs = [
        Need(wanted=need_report.wanted(row.wanted), attackers=row.attackers)
        for row in answers.answer_need(request).needs
    ]
    return NeedAnswer(needs=needs)


def blitz(request: BlitzRequest) -> BlitzAnswer:
    """Return whether to blitz. A blitz never stops, so it is not for someone who would stop."""
    tactics = request.tactics.value()
    if tactics != ALL_OUT:
        own_tactics = ", ".join(settings(CLASSIC, tactics))
        note = f"A blitz cannot be broken off, so it would not keep to your tactics: {own_tactics}."
        return BlitzAnswer(move="Roll by hand.", ways=[], notes=[note])
    advice = answers.answer_advise(request)
    return BlitzAnswer(
        move=blitz_report.move(advice).capitalize(),
        ways=[(way, percent(chance, 2)) for way, chance in blitz_report.ways(advice)],
        notes=blitz_report.notes(advice),
    )


def defend(request: requests.DefendRequest) -> DefendAnswer:
    defence = answers.answer_defend(request)
    return DefendAnswer(table=defence_report.table(defence), proof=defence_report.proof(defence))


def luck(request: requests.LuckRequest) -> Luck:
    """Return the luck of a battle or a game. The percentile is of the player named first."""
    result = answers.answer_luck(request)
    if request.log is None:
        subject = result.players[0]  # The attacker.
    else:
        subject = max(result.players, key=lambda player: player.percentile)
    return Luck(
        sentence=luck_report.sentence(result),
        percentile=percentile(subject.percentile, 2),
        players=luck_report.player_table(result),
        footnote=luck_report.footnote(result),
        extremes=luck_report.extremes(result),
        lines=list(luck_report.running_luck(result).items()),
    )


def endings(request: requests.AdviseRequest) -> EndingsAnswer:
    """Return the endings of an all-out battle, for a player to pick from."""
    fought = battle(request.attackers, request.defenders, rules=request.played())
    return EndingsAnswer(bars=bars(fought.outcomes))
