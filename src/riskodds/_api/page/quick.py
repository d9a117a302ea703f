"""The quick battle: its odds, and what its next roll can do."""

from typing import TypedDict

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
from ..._dice.rules import Rules, with_modifiers
from ..._files.schema import Whole
from ..._report import assault as assault_report
from ..._report.replies import advice as defender_advice
from ..._report.words import down_to, expected_losses, with_settings
from ..requests import StepModel, WithTactics
from .dice import roll_result
from .figures import Bar, Odds, Part, bars, campaign_figures, part, share

_COUNTING_STACKS = (
    "One army of each stack stays home. Each attacks to the end, so Attack while, "
    "Stop at and Leave behind do not apply."
)


class QuickRequest(WithTactics):
    stacks: list[Whole] = Field(min_length=1)
    stages: list[StepModel] = Field(min_length=1)
    # The place in `stacks` of the one that rolled last for this territory.
    lead: Whole | None = None


class Roll(Part):
    left: tuple[int, int]
    """The attackers and the defenders after it."""
    moved_in: int | None
    ends: bool
    comparable: bool
    """Whether an all-out attack throws the same dice, so that its luck can be judged."""


class BattleOver(TypedDict):
    word: str
    sentence: str


class Quick(Odds):
    stack: int
    """The index of the stack to roll with."""
    bars: list[Bar]
    replies: str
    rolls: list[Roll]
    over: BattleOver | None


def odds(request: QuickRequest) -> Quick:
    """Return the odds, the endings of the battle in hand, and what its next roll can do."""
    stacks, lead, first_stage = request.stacks, request.lead, request.stages[0]
    if lead is not None:
        count(lead + 1, "The stack", least=1, most=len(stacks))
    rules = with_modifiers(request.played(), first_stage.modifiers)
    if len(stacks) == 1:
        tactics = along(request.tactics.value(), len(request.stages))[0]
        stack, figures = 0, _one_stack(request, rules)
    elif len(request.stages) == 1:
        tactics = ALL_OUT
        stack, figures = _several_stacks(stacks, first_stage.defenders, lead, rules)
    else:
        raise RiskError(
            "Several stacks attack one territory, not a path. Remove a stack or a territory. "
            "Once the first is taken, you can add the next."
        )
    attackers, defenders = stacks[stack], first_stage.defenders
    rolls = _next_rolls(attackers, defenders, rules, tactics)
    in_hand = battle(attackers, defenders, rules=rules, tactics=tactics)
    is_over = lead is not None and not rolls
    return Quick(
        **figures,
        stack=stack,
        bars=bars(in_hand.outcomes),
        replies=defender_advice(in_hand.replies),
        rolls=rolls,
        over=_battle_over(attackers, defenders, tactics) if is_over else None,
    )


def _one_stack(request: QuickRequest, first_rules: Rules) -> Odds:
    attackers, stages, tactics = request.stacks[0], request.stages, request.tactics.value()
    if len(stages) == 1:  # As rules, its modifiers are named in the sentence.
        whole = campaign(attackers, stages[0].defenders, rules=first_rules, tactics=tactics)
    else:
        steps = [Step(stage.defenders, modifiers=stage.modifiers) for stage in stages]
        whole = campaign(attackers, steps, rules=request.played(), tactics=tactics)
    return campaign_figures(whole)


def _several_stacks(
    stacks: list[int], defenders: int, lead: int | None, rules: Rules
) -> tuple[int, Odds]:
    """Return the index of the stack to roll with, and the odds. A stack that has begun goes on."""
    whole = assault(stacks, defenders, rules=rules)
    if lead is not None and stacks[lead] > 1:
        whole = led_by(whole, stacks[lead])
        order = ", then the ".join(str(stack) for stack in whole.order if stack > 1)
        advice = [f"Carry on with the {order}."]
    else:
        lead = stacks.index(whole.order[0])
        advice = assault_report.advice(whole)
    chance = (
        f"The chance that {assault_report.summed(whole.stacks)} armies take a territory "
        f"({plural(defenders, 'defender')}{with_settings(rules)}) "
        f"is {percent(whole.win)}."
    )
    figures = Odds(
        win=share(whole.win),
        sentence=" ".join([chance, *advice]),
        counting=_COUNTING_STACKS,
        losses=expected_losses(whole),
        stops="",
        stages=[],
    )
    return lead, figures


def _battle_over(attackers: int, defenders: int, tactics: Tactics) -> BattleOver:
    """Return why a battle has ended with the territory still held."""
    held = f"The territory holds, with {plural(defenders, 'defender')} left."
    if defenders <= (tactics.until or 0):
        return BattleOver(word="Done", sentence=f"The aim was {down_to(tactics)}. {held}")
    if attackers == 1:
        return BattleOver(word="Lost", sentence=f"The battle is lost. {held}")
    stopped = f"These tactics call the attack off at {attackers:,} armies."
    return BattleOver(word="Stopped", sentence=f"{stopped} {held}")


def _next_rolls(attackers: int, defenders: int, rules: Rules, tactics: Tactics) -> list[Roll]:
    """Return each result that the next roll can have, or the walk into an empty territory."""
    plane = plane_of(rules, tactics)
    throws = plane.rolls(attackers, defenders)
    is_comparable = bool(throws) and throws == plane_of(rules).rolls(attackers, defenders)

    def roll(result: Part, attackers_left: int, defenders_left: int) -> Roll:
        return Roll(
            **result,
            left=(attackers_left, defenders_left),
            moved_in=plane.move_in(attackers_left)[1] if defenders_left == 0 else None,
            ends=plane.roll(attackers_left, defenders_left) is None,
            comparable=is_comparable,
        )

    if not throws:
        can_walk_in = defenders == 0 and attackers >= plane.fewest_attackers(0)
        return [roll(part(1, kind="won", label="Move in"), attackers, 0)] if can_walk_in else []

    # A defender who chooses may throw other dice than the best, so those rolls are offered too.
    fewest_pairs = 1 if plane.chooses else throws[0].pairs
    most_pairs = min(plane.pairing(attackers, defenders))
    chances_by_losses = {
        (lost, pairs - lost): 0.0
        for pairs in reversed(range(fewest_pairs, most_pairs + 1))
        for lost in range(pairs + 1)
    }
    for throw in throws:
        for lost, chance in enumerate(throw.chances):
            chances_by_losses[lost, throw.pairs - lost] += chance
    return [
        roll(roll_result(lost, killed, chance), attackers - lost, defenders - killed)
        for (lost, killed), chance in chances_by_losses.items()
        if chance or plane.chooses
    ]
