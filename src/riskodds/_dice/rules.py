"""Rules: the dice in play, and their modifiers."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from .._core import limits
from .._core.counts import count
from .._core.errors import RiskError, quoted
from .._core.frozen import assign
from .cups import Cup, Cups
from .modifiers import Change, changes, proper_names

FAIR, BALANCED = "fair", "balanced-3.3"


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The dice in play. The default is classic Risk: three fair dice against two.

    `dice` is "fair" or "balanced-3.3" (Balanced Blitz). `attack_dice` is the most dice the
    attacker may roll and `attack_faces` the faces of each, as in (8, 6, 6); so too for the
    defender. Raises `RiskError` for an unknown modifier, or past 5 dice or 12 faces.
    """

    modifiers: Sequence[str] = ()
    dice: str = FAIR
    attack_dice: int | None = None
    defend_dice: int | None = None
    attack_faces: Sequence[int] | None = None
    defend_faces: Sequence[int] | None = None
    _cups: Cups = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.dice not in (FAIR, BALANCED):
            raise RiskError(f'The dice are "{FAIR}" or "{BALANCED}", not {quoted(self.dice)}.')
        assign(
            self,
            modifiers=proper_names(self.modifiers),
            attack_dice=_most_dice(self.attack_dice, "Attacking dice"),
            defend_dice=_most_dice(self.defend_dice, "Defending dice"),
            attack_faces=_faces(self.attack_faces),
            defend_faces=_faces(self.defend_faces),
        )
        attack, defend = changes(self.modifiers, "attack"), changes(self.modifiers, "defend")
        cups = Cups(
            _cup("attacker", _house("attacker", self.attack_dice, self.attack_faces), attack),
            _cup("defender", _house("defender", self.defend_dice, self.defend_faces), defend),
            attacker_wins_ties=attack[Change.WINS_TIES] > 0,
            defender_chooses=defend[Change.CHOOSES] > 0,
        )
        if cups.defender_chooses:
            _check_choosing(cups, self.dice)
        assign(self, _cups=cups)


def cups_of(rules: Rules) -> Cups:
    """The dice that `rules` put on the table."""
    if not isinstance(rules, Rules):
        raise RiskError(f"rules must be a riskodds.Rules, not {quoted(rules)}.")
    return rules._cups


def is_balanced(rules: Rules) -> bool:
    return rules.dice == BALANCED


def with_modifiers(rules: Rules, modifiers: Sequence[str]) -> Rules:
    """The rules of a battle for a territory that has modifiers of its own."""
    return amended(rules, {"modifiers": modifiers}) if modifiers else rules


def amended(rules: Rules, changes: Mapping[str, Any]) -> Rules:
    """`rules` with the modifiers in `changes` added, and its other keys overriding."""
    merged = {**changes, "modifiers": (*rules.modifiers, *changes.get("modifiers", ()))}
    for side in ("attack", "defend"):
        if f"{side}_faces" in changes:  # New faces say how many dice there are, too.
            merged.setdefault(f"{side}_dice", None)
    return replace(rules, **merged)


def _check_choosing(cups: Cups, dice: str) -> None:
    if dice == BALANCED:
        raise RiskError(
            "A blitz settles the whole battle at once, and shows no dice to choose by. So "
            "defender-chooses does not go with Balanced Blitz, or with advice on when to blitz."
        )
    pairs, faces = min(len(cups.attack.faces), len(cups.defend.faces)), cups.attack.thrown(1)[0]
    if (throws := math.comb(faces + pairs - 1, pairs)) > limits.CHOOSING_THROWS:
        raise RiskError(
            f"With {pairs} pairs and {faces} faces, the defender has {throws:,} throws to choose a "
            f"reply to, past the limit of {limits.CHOOSING_THROWS}. Use fewer dice or faces."
        )


def _most_dice(dice: int | None, what: str) -> int | None:
    return None if dice is None else count(dice, what, least=1, most=limits.DICE, scope="a side")


def _faces(faces: Sequence[int] | None) -> tuple[int, ...] | None:
    if faces is None:
        return None
    if isinstance(faces, str) or not isinstance(faces, Iterable):
        raise RiskError(f"Faces are a number per die, such as [8, 6, 6], not {quoted(faces)}.")
    checked = [count(sides, "Faces on a die", least=1, most=limits.FACES) for sides in faces]
    _most_dice(len(checked), "Dice")
    return tuple(sorted(checked, reverse=True))


def _house(side: str, dice: int | None, faces: Sequence[int] | None) -> list[int]:
    if faces is None:
        return [6] * (dice or (3 if side == "attacker" else 2))
    if dice and dice > len(faces):
        example = ",".join(map(str, [*faces, *[6] * dice][:dice]))
        raise RiskError(
            f"The {side} has {dice} dice, but faces for only {len(faces)}. "
            f"Give faces for each die, as in {example}."
        )
    return list(faces[:dice])


def _cup(side: str, faces: list[int], made: Counter[Change]) -> Cup:
    """Apply the changes in their fixed order, so the order they were named in cannot matter."""
    if made[Change.THREE_DICE]:
        faces = [*faces, 6, 6][:3]
    faces = sorted(faces + [6] * made[Change.EXTRA_DIE], reverse=True)
    small_dice = [index for index, sides in enumerate(faces) if sides < 8]
    for index in small_dice[: made[Change.COMMANDER]]:
        faces[index] = 8
    if made[Change.TWO_DICE]:
        faces = faces[:2]
    if made[Change.EIGHT_FACES]:
        faces = [8] * len(faces)
    extra = (8 if made[Change.EIGHT_FACES] else 6,) * made[Change.BONUS_DIE]
    if (dice := len(faces) + len(extra)) > limits.DICE:
        bonus_die = ", a bonus die" if extra else ""
        raise RiskError(
            f"These rules give the {side} {dice} dice, past the limit of {limits.DICE} "
            f"a side. Drop a capital, a wall{bonus_die} or a house die."
        )
    if made[Change.NO_ONES] and faces[-1] == 1:
        raise RiskError("A temple would reroll a one-faced die for ever. Give it more faces.")
    return Cup(
        tuple(faces),
        shift_high=made[Change.HIGH],
        shift_low=made[Change.LOW],
        shift_all=made[Change.ALL],
        bonus=made[Change.BONUS],
        lowest_face=2 if made[Change.NO_ONES] else 1,
        extra=extra,
    )


CLASSIC = Rules()
