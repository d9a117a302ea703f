"""The quick battle and the dice view."""

from dataclasses import replace
from typing import Any

from ..._combat.battle import battle
from ..._combat.campaign import campaign
from ..._combat.engine import Plane, plane_of
from ..._core.chances import percent
from ..._dice.odds import die_odds, roll_odds
from ..._dice.rules import FAIR
from ..._files.schema import Whole
from ..._report import dice as dice_report
from ..._report.rolls import break_even
from ..requests import WithRules, WithTactics
from .figures import bars, campaign_figures, share


class QuickRequest(WithTactics):
    attackers: Whole
    defenders: list[Whole]


def odds(request: QuickRequest) -> dict[str, Any]:
    """The odds, the endings of the battle in hand, and what its next roll can do."""
    options = request.options()
    whole = campaign(request.attackers, request.defenders, **options)
    first = (
        whole.stages[0].outcomes
        or battle(request.attackers, request.defenders[0], **options).outcomes
    )
    return campaign_figures(whole) | {
        "bars": bars(first),
        "rolls": _next_rolls(plane_of(**options), request.attackers, request.defenders[0]),
    }


def dice(request: WithRules) -> dict[str, Any]:
    """What `risk -s` and `risk dice` show. Single rolls are always fair."""
    rules = replace(request.rules.value(), dice=FAIR)
    rolls = roll_odds(rules=rules)
    return {
        "break_even": break_even(rolls),
        "rolls": [
            {
                "dice": [roll.attack_dice, roll.defend_dice],
                "losses": [f"{roll.mean_attacker_losses:.3f}", f"{roll.mean_defender_losses:.3f}"],
                "outcomes": [
                    _result(one.attacker_losses, one.defender_losses, one.chance)
                    | {"count": f"{one.count:,} of {roll.throws:,}"}
                    for one in roll.outcomes
                ],
            }
            for roll in rolls.rolls
        ],
        "ranks": [
            {
                "title": f"{dice_report.RANKS[rank.rank - 1]} die",
                "verdict": dice_report.verdict(rank),
                "attack": _faces(rank.attack_counts),
                "defend": _faces(rank.defend_counts),
            }
            for rank in die_odds(rules=rules).ranks
        ],
    }


def _next_rolls(plane: Plane, attackers: int, defenders: int) -> list[dict[str, Any]]:
    roll = plane.roll(attackers, defenders)
    if roll is None:
        return []
    results = []
    for lost, chance in enumerate(roll.chances):
        left = attackers - lost, defenders - roll.pairs + lost
        moved_in = plane.move_in(left[0])[1] if left[1] == 0 else None
        if chance:
            results.append(
                _result(lost, roll.pairs - lost, chance) | {"left": left, "moved_in": moved_in}
            )
    return results


def _result(lost: int, killed: int, chance: float) -> dict[str, Any]:
    if lost and killed:
        label = (
            f"Each loses {lost}" if lost == killed else f"Attacker loses {lost}, defender {killed}"
        )
        return share(chance) | {"kind": "stopped", "label": label}
    label = f"Attacker loses {lost}" if lost else f"Defender loses {killed}"
    return share(chance) | {"kind": "lost" if lost else "won", "label": label}


def _faces(counts: tuple[int, ...]) -> list[dict[str, Any]]:
    throws = sum(counts)
    return [
        {"chance": n / throws, "text": percent(n / throws, 0), "count": f"{n:,} of {throws:,}"}
        for n in counts
    ]
