"""The quick battle and the dice view."""

from dataclasses import replace
from typing import Any

from pydantic import Field

from ..._combat.assault import assault, led_by
from ..._combat.battle import battle
from ..._combat.campaign import campaign
from ..._combat.engine import plane_of
from ..._combat.steps import Step
from ..._combat.tactics import ALL_OUT, Tactics, along
from ..._core.chances import percent
from ..._core.counts import count
from ..._core.errors import RiskError
from ..._core.names import plural
from ..._dice.odds import die_odds, roll_odds
from ..._dice.rules import FAIR, Rules, with_modifiers
from ..._files.schema import Whole
from ..._report import assault as assault_report
from ..._report import dice as dice_report
from ..._report.replies import advice as defender_advice
from ..._report.rolls import break_even
from ..._report.words import RANKS, down_to, expected_losses, with_settings
from ..requests import StepModel, WithRules, WithTactics
from .figures import bars, campaign_figures, share

_LARGE = 250


class QuickRequest(WithTactics):
    stacks: list[Whole] = Field(min_length=1)
    stages: list[StepModel] = Field(min_length=1)
    # The place in `stacks` of the one that rolled last for this territory.
    lead: Whole | None = None


def odds(request: QuickRequest) -> dict[str, Any]:
    """The odds, the endings of the battle in hand, and what its next roll can do."""
    stacks, lead, first = request.stacks, request.lead, request.stages[0]
    if lead is not None:
        count(lead + 1, "The stack", least=1, most=len(stacks))
    rules = with_modifiers(request.played(), first.modifiers)
    if len(stacks) == 1:
        tactics = along(request.tactics.value(), len(request.stages))[0]
        stack, figures = 0, _one_stack(request, rules)
    elif len(request.stages) == 1:
        tactics = ALL_OUT
        stack, figures = _several_stacks(stacks, first.defenders, lead, rules)
    else:
        raise RiskError(
            "Several stacks attack one territory, not a path. Remove a stack or a territory. "
            "Once the first is taken, you can add the next."
        )
    armies = stacks[stack], first.defenders
    rolls, in_hand = (
        _next_rolls(*armies, rules, tactics),
        battle(*armies, rules=rules, tactics=tactics),
    )
    return figures | {
        "stack": stack,
        "bars": bars(in_hand.outcomes),
        "replies": defender_advice(in_hand.replies),
        "rolls": rolls,
        "over": None if rolls or lead is None else _over(*armies, tactics),
    }


def _one_stack(request: QuickRequest, first_rules: Rules) -> dict[str, Any]:
    (attackers,), stages, tactics = request.stacks, request.stages, request.tactics.value()
    if len(stages) == 1:  # As rules, its modifiers are named in the sentence.
        whole = campaign(attackers, stages[0].defenders, rules=first_rules, tactics=tactics)
    else:
        steps = [Step(stage.defenders, modifiers=stage.modifiers) for stage in stages]
        whole = campaign(attackers, steps, rules=request.played(), tactics=tactics)
    return campaign_figures(whole)


def _several_stacks(
    stacks: list[int], defenders: int, lead: int | None, rules: Rules
) -> tuple[int, dict[str, Any]]:
    """The place of the stack to roll with, and the odds. One that has begun fights to the end."""
    whole = assault(stacks, defenders, rules=rules)
    if lead is not None and stacks[lead] > 1:
        whole = led_by(whole, stacks[lead])
        order = ", then the ".join(str(stack) for stack in whole.order if stack > 1)
        advice = [f"Carry on with the {order}."]
    else:
        lead, advice = stacks.index(whole.order[0]), assault_report.advice(whole)
    chance = (
        f"The chance that {assault_report.summed(whole.stacks)} armies take a territory "
        f"({plural(defenders, 'defender')}{with_settings(rules)}) "
        f"is {percent(whole.win)}."
    )
    return lead, {
        "win": share(whole.win),
        "sentence": " ".join([chance, *advice]),
        "counting": "One army of each stack stays home. Each attacks to the end, so Attack while, "
        "Stop at and Leave behind do not apply.",
        "losses": expected_losses(whole),
        "stages": [],
    }


def _over(attackers: int, defenders: int, tactics: Tactics) -> dict[str, str]:
    held = f"The territory holds, with {plural(defenders, 'defender')} left."
    if defenders <= (tactics.until or 0):
        return {"word": "Done", "sentence": f"The aim was {down_to(tactics)}. {held}"}
    if attackers == 1:
        return {"word": "Lost", "sentence": f"The battle is lost. {held}"}
    stopped = f"These tactics call the attack off at {attackers:,} armies."
    return {"word": "Stopped", "sentence": f"{stopped} {held}"}


def dice(request: WithRules) -> dict[str, Any]:
    """What `risk -s` and `risk dice` show. Single rolls are always fair."""
    played = request.played()
    fair = replace(played, dice=FAIR)
    rules = replace(fair, modifiers=[name for name in fair.modifiers if name != "defender-chooses"])
    rolls, sentence = roll_odds(rules=rules), ""
    if rules != fair:
        replies = battle(_LARGE, _LARGE, rules=fair).replies
        sentence = defender_advice(replies, f"With {_LARGE} armies a side")
        sentence += " The odds below are for dice picked up without looking."
    full = rolls.rolls[0]
    has_ratio = full.mean_attacker_losses and full.mean_defender_losses and not sentence
    return {
        "figure": f"{rolls.break_even:.3f}" if has_ratio else "",
        "sentence": (sentence or break_even(rolls))
        + " Single rolls are always fair." * (played != fair),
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
                "title": f"{RANKS[rank.rank - 1]} die",
                "verdict": dice_report.verdict(rank),
                "attack": _faces(rank.attack_counts),
                "defend": _faces(rank.defend_counts),
            }
            for rank in die_odds(rules=rules).ranks
        ],
    }


def _next_rolls(
    attackers: int, defenders: int, rules: Rules, tactics: Tactics
) -> list[dict[str, Any]]:
    """Luck is measured against an all-out attack, so only a roll of its dice is `comparable`."""
    plane = plane_of(rules, tactics)
    rolls = plane.rolls(attackers, defenders)

    def leaving(*left: int) -> dict[str, Any]:
        return {
            "left": left,
            "moved_in": plane.move_in(left[0])[1] if left[1] == 0 else None,
            "ends": plane.roll(*left) is None,
            "comparable": bool(rolls) and rolls == plane_of(rules).rolls(attackers, defenders),
        }

    if not rolls:
        can_walk = defenders == 0 and attackers >= plane.fewest_attackers(0)
        return [share(1) | {"kind": "won", "label": "Move in"} | leaving(attackers, 0)] * can_walk
    # A defender who chooses may throw other dice than the best, so those rolls are offered too.
    fewest = 1 if plane.chooses else rolls[0].pairs
    chances = {
        (lost, pairs - lost): 0.0
        for pairs in range(min(plane.pairing(attackers, defenders)), fewest - 1, -1)
        for lost in range(pairs + 1)
    }
    for roll in rolls:
        for lost, chance in enumerate(roll.chances):
            chances[lost, roll.pairs - lost] += chance
    return [
        _result(lost, killed, chance) | leaving(attackers - lost, defenders - killed)
        for (lost, killed), chance in chances.items()
        if chance or plane.chooses
    ]


def _result(lost: int, killed: int, chance: float) -> dict[str, Any]:
    if lost and killed:
        label = (
            f"Each loses {lost}" if lost == killed else f"Attacker loses {lost}, defender {killed}"
        )
        return share(chance) | {"kind": "stopped", "label": label}
    label = f"Attacker loses {lost}" if lost else f"Defender loses {killed}"
    return share(chance) | {"kind": "lost" if lost else "won", "label": label}


def _faces(counts: tuple[int, ...]) -> dict[str, Any]:
    throws = sum(counts)
    return {
        "throws": f"{throws:,}",
        "faces": [share(n / throws) | {"count": f"{n:,}"} for n in counts],
    }
