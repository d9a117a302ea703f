"""The dice view: what `risk -s` and `risk dice` show."""

from dataclasses import replace
from typing import TypedDict

from ..._combat.battle import battle
from ..._dice.odds import die_odds, roll_odds
from ..._dice.rules import FAIR, Rules
from ..._report import dice as dice_report
from ..._report.replies import advice as defender_advice
from ..._report.rolls import break_even
from ..._report.words import RANKS
from ..requests import WithRules
from .figures import Part, Share, part, share

_LARGE_ARMY = 250
"""With so many a side, a defender's best dice no longer depend on how many are left."""


class RollOutcome(Part):
    count: str


class Pairing(TypedDict):
    """One roll. Each pair has the attacker's figure, and then the defender's."""

    dice: tuple[int, int]
    losses: tuple[str, str]
    outcomes: list[RollOutcome]


class Face(Share):
    count: str


class Die(TypedDict):
    throws: str
    faces: list[Face]


class Rank(TypedDict):
    title: str
    verdict: str
    attack: Die
    defend: Die


class DiceAnswer(TypedDict):
    figure: str
    """The attackers lost for each defender, if that is one figure."""
    sentence: str
    why_ahead: str
    """Why the attacker is ahead, if the dice are the usual ones."""
    rolls: list[Pairing]
    ranks: list[Rank]


def dice(request: WithRules) -> DiceAnswer:
    """Return the odds of single rolls, which are always fair, and thrown without looking."""
    played = request.played()
    fair = replace(played, dice=FAIR)
    blind = replace(fair, modifiers=[name for name in fair.modifiers if name != "defender-chooses"])
    odds = roll_odds(rules=blind)
    figure = ""
    if blind == fair:
        sentence = break_even(odds)
        full_roll = odds.rolls[0]
        if full_roll.mean_attacker_losses and full_roll.mean_defender_losses:
            figure = f"{odds.break_even:.3f}"
    else:
        replies = battle(_LARGE_ARMY, _LARGE_ARMY, rules=fair).replies
        sentence = defender_advice(replies, f"With {_LARGE_ARMY} armies a side")
        sentence += " The odds below are for dice picked up without looking."
    if played != fair:
        sentence += " Single rolls are always fair."
    return DiceAnswer(
        figure=figure,
        sentence=sentence,
        why_ahead=dice_report.why_ahead(die_odds(rules=blind)) if blind == fair else "",
        rolls=_pairings(blind),
        ranks=_ranks(blind),
    )


def roll_result(attacker_losses: int, defender_losses: int, chance: float) -> Part:
    """Return one result of a roll. Its kind is that of a battle, since that gives its colour."""
    if not attacker_losses:
        return part(chance, kind="won", label=f"Defender loses {defender_losses}")
    if not defender_losses:
        return part(chance, kind="lost", label=f"Attacker loses {attacker_losses}")
    if attacker_losses == defender_losses:
        return part(chance, kind="stopped", label=f"Each loses {attacker_losses}")
    label = f"Attacker loses {attacker_losses}, defender {defender_losses}"
    return part(chance, kind="stopped", label=label)


def _pairings(rules: Rules) -> list[Pairing]:
    pairings = []
    for roll in roll_odds(rules=rules).rolls:
        outcomes = [
            RollOutcome(
                **roll_result(outcome.attacker_losses, outcome.defender_losses, outcome.chance),
                count=f"{outcome.count:,} of {roll.throws:,}",
            )
            for outcome in roll.outcomes
        ]
        pairing = Pairing(
            dice=(roll.attack_dice, roll.defend_dice),
            losses=(f"{roll.mean_attacker_losses:.3f}", f"{roll.mean_defender_losses:.3f}"),
            outcomes=outcomes,
        )
        pairings.append(pairing)
    return pairings


def _ranks(rules: Rules) -> list[Rank]:
    return [
        Rank(
            title=f"{RANKS[rank.rank - 1]} die",
            verdict=dice_report.verdict(rank),
            attack=_die(rank.attack_counts),
            defend=_die(rank.defend_counts),
        )
        for rank in die_odds(rules=rules).ranks
    ]


def _die(counts: tuple[int, ...]) -> Die:
    throws = sum(counts)
    faces = [Face(**share(count / throws), count=f"{count:,}") for count in counts]
    return Die(throws=f"{throws:,}", faces=faces)
