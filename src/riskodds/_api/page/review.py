"""A whole game's review, with each turn's board, worded for the page."""

from collections.abc import Mapping
from typing import Any

from ..._core.names import listing
from ..._files.games.records import record_from
from ..._files.scenarios import scenario_data
from ..._files.schema import Model
from ..._game.history import PastBattle, PastTurn
from ..._game.state import State
from ..._report import moments as moments_report
from ..._report import review as report
from ..._report.estimates import ASSUMES
from ..._report.standings import contender_row
from ..._review.review import outline
from ..._review.review import review as review_of
from ..._review.verdict import Moment
from ..._scenario.scenario import scenario_of
from .turns import worded


class ReviewRequest(Model):
    """Without its `moments`, the answer comes several times sooner."""

    record: dict[str, Any]
    moments: bool = True


def review(request: ReviewRequest) -> dict[str, Any]:
    """There is a stop at the start of each turn, and one at the end of the game."""
    record = record_from(request.record)
    found = review_of(record) if request.moments else outline(record)
    turns = found._past
    stops = [
        _stop(_title(turn, report.unit_of(found)), turn.start, one.estimates)
        | {"played": _played(turn)}
        for turn, one in zip(turns, found.turns, strict=True)
    ]
    end = "The end" if found.winners else "Now"
    return {
        "sentence": report.sentence(found),
        "players": [one.name for one in found.players],
        "stops": [*stops, _stop(end, turns[-1].end, found.estimates) | {"played": None}],
        "moments": list(map(_moment, found.moments)),
        "no_moments": report.no_moments(found),
        "luck": report.player_table(found),
        "luck_note": report.LUCK_NOTE,
        "notes": found.notes[1:] if found.luck_only else found.notes,  # One is in no_moments.
        "assumes": "" if found.luck_only else ASSUMES,
    }


def _title(turn: PastTurn, unit: str) -> str:
    if unit == "round":
        return f"Round {turn.number}"
    return f"Turn {turn.number}: {listing(turn.players, 'and')}"


def _stop(title: str, state: State, estimates: Mapping[str, float]) -> dict[str, Any]:
    scenario = scenario_data(scenario_of(state))
    scenario.pop("map", None)  # The page has it.
    return {
        "title": title,
        "scenario": scenario,
        "standings": [
            contender_row(name, share)
            for name, share in sorted(estimates.items(), key=lambda one: -one[1])
            if name in state.position.players
        ],
    }


def _played(turn: PastTurn) -> dict[str, Any]:
    names = turn.start.position.setup.names
    orders = [
        {"source": names[one.source], "target": names[one.target], "text": _fought(one)}
        for one in turn.battles
    ]
    return {
        "sentence": _what_happened(turn),
        "placed": _placed(turn),
        "orders": [order | {"kind": "attack"} for order in orders],
    }


def _what_happened(turn: PastTurn) -> str:
    if turn.is_round:
        return "Only the boards before and after these turns are known."
    if not turn.is_whole:
        return "Not all that happened during this turn is known."
    return moments_report.played(turn)


def _placed(turn: PastTurn) -> dict[str, int]:
    """Before the first battle. With none, new armies cannot be told from a fortifying move."""
    if not turn.battles or not turn.is_whole:
        return {}
    start, ready = turn.start.position, turn.battles[0].before.position
    gains = {
        name: ready.armies(name) - start.armies(name) for name in start.territories(turn.player)
    }
    return {name: gain for name, gain in gains.items() if gain > 0}


def _fought(battle: PastBattle) -> str:
    names = battle.before.position.setup.names
    if battle.is_won:
        ending = f"won, {battle.attackers_left:,} left"
    elif battle.is_lost:
        ending = f"lost, to {battle.defenders_left:,} left"
    else:
        ending = f"broke off at {battle.attackers_left:,} v {battle.defenders_left:,}"
    attack = f"{names[battle.target]} from {names[battle.source]}"
    return f"{attack}, {battle.attackers:,} v {battle.defenders:,}: {ending}."


def _moment(moment: Moment) -> dict[str, Any]:
    return {
        "stop": moment.turn - 1,
        "player": moment.player,
        "change": moment.change,
        "heading": moments_report.heading(moment),
        "sentence": moments_report.sentence(moment),
        "preferred": worded(moment.preferred) if moment.preferred else None,
    }
