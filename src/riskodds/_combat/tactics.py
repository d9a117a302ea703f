"""Tactics: when the attacker rolls on, and what stays behind."""

import re
import sys
from dataclasses import dataclass, replace

from .._core.counts import count, parse_count
from .._core.errors import RiskError, quoted
from .._core.frozen import assign
from .._core.names import fold, suggestion

NEVER = sys.maxsize
"""More attackers than anyone has."""

NAMED_RULES = {
    "dice-advantage": "the attacker has more dice",
    "equal-dice": "the attacker has as many dice",
    "more": "attack > defence",
    "at-least": "attack ≥ defence",
}


@dataclass(frozen=True, kw_only=True)
class Tactics:
    """The attacker's choices, checked before every roll. The default fights to the last army.

    `attack_while` is "2+", "3+" or any "N+" (armies on the territory), "dice-advantage",
    "equal-dice", "more" or "at-least". `leave` is the garrison left on each territory: a roll needs
    twice that. With `until`, the attack stops once the defenders are down to so many or fewer; on a
    path, that is the last territory's.
    """

    attack_while: str = "2+"
    leave: int = 1
    until: int | None = None

    def __post_init__(self) -> None:
        assign(
            self,
            attack_while=_proper_rule(self.attack_while),
            leave=count(self.leave, "The garrison to leave", least=1),
            until=None if self.until is None else count(self.until, 'The N of "until N"'),
        )


def along(tactics: Tactics, stages: int) -> list[Tactics]:
    """The tactics at each stage of a path. Only the last can be left standing."""
    return [replace(tactics, until=None)] * (stages - 1) + [tactics]


def _proper_rule(rule: object) -> str:
    if isinstance(rule, str):
        if number := re.fullmatch(r"([\d,]+) ?\+", rule.strip()):
            what = 'The N of a "while N+" rule'
            return f"{count(parse_count(number[1], what), what, least=1)}+"
        for name in NAMED_RULES:
            if fold(name) == fold(rule):
                return name
    hint = (
        f' Did you mean "{rule}+"?' if str(rule).isdigit() else suggestion(str(rule), NAMED_RULES)
    )
    raise RiskError(
        f'There is no "while" rule called {quoted(rule)}.{hint} '
        "The rules are 2+, 3+ or any N+, dice-advantage, equal-dice, more and at-least."
    )


ALL_OUT = Tactics()
