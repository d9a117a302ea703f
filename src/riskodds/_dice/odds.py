"""The odds of one roll, by pairing and by die."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from .._core.errors import RiskError
from .._core.result import Record, Result, context
from .cups import Cup, Cups
from .roll import Ints, beats, roll, top_dice
from .rules import CLASSIC, Rules, cups_of, is_balanced


@dataclass(frozen=True)
class RollOutcome(Record):
    """One way a roll can go, and the `count` of throws that give it."""

    attacker_losses: int
    defender_losses: int
    count: int
    chance: float
    chance_exact: Fraction | None


@dataclass(frozen=True)
class Pairing(Record):
    """The roll of so many dice against so many. Outcomes run from the attacker's best."""

    attack_dice: int
    defend_dice: int
    throws: int
    mean_attacker_losses: float
    mean_defender_losses: float
    outcomes: tuple[RollOutcome, ...]


@dataclass(frozen=True)
class RollOdds(Result):
    """Every pairing. Large armies are even at `break_even` attackers per defender, if ever."""

    rolls: tuple[Pairing, ...]
    break_even: float | None
    break_even_exact: Fraction | None
    rules: Rules = context()


@dataclass(frozen=True)
class Rank(Record):
    """One compared pair. The counts are of that side's own throws, for each face from 1 up."""

    rank: int
    attack_counts: tuple[int, ...]
    defend_counts: tuple[int, ...]
    attacker_wins: int
    throws: int
    win: float
    win_exact: Fraction | None


@dataclass(frozen=True)
class DieOdds(Result):
    """The highest dice, the second-highest and so on, when both sides roll all they have."""

    ranks: tuple[Rank, ...]
    rules: Rules = context()


def roll_odds(*, rules: Rules = CLASSIC, exact: bool = False) -> RollOdds:
    """The odds of one roll, for each pairing of dice counts, most dice first."""
    cups = _fair_cups(rules)
    rolls = tuple(
        _pairing(cups, attack_dice, defend_dice, exact)
        for attack_dice in range(len(cups.attack.faces), 0, -1)
        for defend_dice in range(len(cups.defend.faces), 0, -1)
    )
    lost, killed = mean_roll_losses(rolls[0].outcomes)
    ratio = lost / killed if killed else None
    return RollOdds(rolls, None if ratio is None else float(ratio), ratio if exact else None, rules)


def die_odds(*, rules: Rules = CLASSIC, exact: bool = False) -> DieOdds:
    """How often each side's highest, second-highest, ... die shows each face, and who wins."""
    cups = _fair_cups(rules)
    pairs = min(len(cups.attack.faces), len(cups.defend.faces))
    top = max(cup.thrown(1)[0] + cup.bonus for cup in (cups.attack, cups.defend))
    faces = np.arange(1, top + 1)
    ranks = []
    for rank in range(pairs):
        attack, defend = (_face_counts(cup, rank, top) for cup in (cups.attack, cups.defend))
        wins = int(attack @ beats(cups, faces, faces) @ defend)
        throws = int(attack.sum() * defend.sum())
        counts = tuple(attack.tolist()), tuple(defend.tolist())
        fraction = Fraction(wins, throws) if exact else None
        ranks.append(Rank(rank + 1, *counts, wins, throws, wins / throws, fraction))
    return DieOdds(tuple(ranks), rules)


def mean_roll_losses(outcomes: tuple[RollOutcome, ...]) -> tuple[Fraction, Fraction]:
    """The attacker's and the defender's mean loss in one roll."""
    throws = sum(outcome.count for outcome in outcomes)
    return (
        Fraction(sum(outcome.attacker_losses * outcome.count for outcome in outcomes), throws),
        Fraction(sum(outcome.defender_losses * outcome.count for outcome in outcomes), throws),
    )


def _fair_cups(rules: Rules) -> Cups:
    cups = cups_of(rules)
    if is_balanced(rules):
        raise RiskError("Balanced Blitz reshapes whole battles, not single rolls. Use fair dice.")
    if cups.defender_chooses:
        raise RiskError(
            "With defender-chooses, the odds of a roll depend on the armies standing. Ask about "
            "a battle, which also says what the defender should throw."
        )
    return cups


def _pairing(cups: Cups, attack_dice: int, defend_dice: int, exact: bool) -> Pairing:
    pairs, throws, counts, chances = roll(cups, attack_dice, defend_dice)
    outcomes = tuple(
        RollOutcome(
            lost, pairs - lost, ways, chances[lost], Fraction(ways, throws) if exact else None
        )
        for lost, ways in enumerate(counts)
        if ways
    )
    lost, killed = mean_roll_losses(outcomes)
    return Pairing(attack_dice, defend_dice, throws, float(lost), float(killed), outcomes)


def _face_counts(cup: Cup, rank: int, top: int) -> Ints:
    rows, throws = top_dice(cup, len(cup.faces), rank + 1)
    return np.bincount(rows[:, rank].astype(np.intp), throws, top + 1)[1:].astype(np.int64)
