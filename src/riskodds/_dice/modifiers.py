"""Every named change to the dice, as data."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from .._core import limits
from .._core.errors import Remedy, RiskError, quoted
from .._core.names import fold, suggestion


class Change(Enum):
    """What a modifier can do to one side's dice. `Rules` applies them."""

    THREE_DICE = auto()
    EXTRA_DIE = auto()
    COMMANDER = auto()
    TWO_DICE = auto()
    EIGHT_FACES = auto()
    NO_ONES = auto()
    HIGH = auto()
    LOW = auto()
    ALL = auto()
    BONUS = auto()
    WINS_TIES = auto()
    BONUS_DIE = auto()
    CHOOSES = auto()
    NONE = auto()


class Modifier(NamedTuple):
    """A change to the dice of `side`, "attack" or "defend"."""

    side: str
    change: Change
    effect: str
    amount: int = 1

    @property
    def helps_attacker(self) -> bool:
        """Whose modifier it is, which depends on who gains and not on whose dice change."""
        helps_side = self.amount > 0 and self.change is not Change.TWO_DICE
        return helps_side == (self.side == "attack")


_EXTRA, _TWO, _TIES = "One more defending die", "At most two attacking dice", "Attacker wins ties"
_LEADS = "+1 to the {}'s highest die, even past its top face"
_COMMANDS = "One more {} die has eight faces"
_DROPS = "One more {} die, and the lowest is dropped"

NAMED = {
    "bunker": Modifier("defend", Change.HIGH, "+1 to the defender's highest die"),
    "fortification": Modifier("defend", Change.ALL, "+1 to all the defender's dice"),
    "ammo-shortage": Modifier("defend", Change.HIGH, "-1 to the defender's highest die", -1),
    "capital": Modifier("defend", Change.EXTRA_DIE, _EXTRA),
    "headquarters": Modifier("defend", Change.NONE, "A capital that changes no dice"),
    "wall": Modifier("defend", Change.EXTRA_DIE, _EXTRA),
    "zombies": Modifier("attack", Change.WINS_TIES, _TIES),
    "zombie-attack": Modifier("attack", Change.TWO_DICE, _TWO),
    "risiko": Modifier("defend", Change.THREE_DICE, "The defender has three dice"),
    "attack-commander": Modifier("attack", Change.COMMANDER, _COMMANDS.format("attacking")),
    "defend-commander": Modifier("defend", Change.COMMANDER, _COMMANDS.format("defending")),
    "space-station": Modifier("defend", Change.EIGHT_FACES, "All defending dice have eight faces"),
    "attack-leader": Modifier("attack", Change.BONUS, _LEADS.format("attacker")),
    "defend-leader": Modifier("defend", Change.BONUS, _LEADS.format("defender")),
    "stronghold": Modifier("defend", Change.BONUS, _LEADS.format("defender")),
    "castle": Modifier("attack", Change.TWO_DICE, _TWO),
    "war-god": Modifier("attack", Change.WINS_TIES, _TIES),
    "temple": Modifier("defend", Change.NO_ONES, "Defending dice that show 1 are rerolled"),
    "defender-chooses": Modifier("defend", Change.CHOOSES, "The defender looks, then picks dice"),
    "bonus-attack-die": Modifier("attack", Change.BONUS_DIE, _DROPS.format("attacking")),
    "bonus-defend-die": Modifier("defend", Change.BONUS_DIE, _DROPS.format("defending")),
}

_SHIFTED = {
    "high": "the {}'s highest die",
    "low": "the {}'s lowest die",
    "all": "all the {}'s dice",
}
_SHIFT = re.compile(r"(attack|defend)[-_ ]?(high|low|all) ?([+-]) ?([0-9]{1,3})")
_BY_FOLD = {fold(name): name for name in NAMED}


def modifier(name: object) -> tuple[str, Modifier]:
    """The proper name and the meaning of a modifier, however its name is cased or spaced."""
    if not isinstance(name, str):
        raise RiskError(f'A modifier is a name such as "bunker", not {quoted(name)}.')
    if shift := _SHIFT.fullmatch(name.strip().lower().replace("\u2212", "-")):
        side, which, amount = shift[1], shift[2], int(shift[3] + shift[4])
        effect = f"{amount:+} to {_SHIFTED[which].format(side + 'er')}"
        meaning = Modifier(side, Change[which.upper()], effect, amount)
        return f"{side}-{which}{amount:+}", meaning
    if proper := _BY_FOLD.get(fold(name)):
        return proper, NAMED[proper]
    sign = "-" if re.search(r"-\d+$", name) else "+"
    hint = suggestion(name, [*NAMED, *shifts_by_one(sign)])
    remedy = None if hint else Remedy.LIST_MODIFIERS
    raise RiskError(f"There is no modifier called {quoted(name)}.{hint}", remedy=remedy)


def shifts_by_one(sign: str) -> list[str]:
    """The names of the six shifts by "+" or "-" one, to offer as suggestions."""
    return [f"{side}-{which}{sign}1" for side in ("attack", "defend") for which in _SHIFTED]


def proper_names(names: Iterable[str]) -> tuple[str, ...]:
    """Checked and sorted, since their order never matters. A lone name may stand for a list."""
    listed = list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    if len(listed) > limits.MODIFIERS:
        raise RiskError(f"{len(listed):,} modifiers are past the limit of {limits.MODIFIERS}.")
    return tuple(sorted(modifier(name)[0] for name in listed))


def parse_modifiers(text: str) -> tuple[str, ...]:
    """The modifiers in text such as "bunker, Ammo Shortage" or "capital wall"."""
    names: list[str] = []
    for part in re.split(r"[,;|]", text):
        words = [] if fold(part) in ("none", "-", "\u2013", "\u2014") else part.split()
        while words:
            # Two words may be one name, so the longest reading goes first.
            size = next((length for length in (3, 2) if is_modifier(" ".join(words[:length]))), 1)
            names.append(" ".join(words[:size]))
            del words[:size]
    return proper_names(names)


def changes(names: Iterable[str], side: str) -> Counter[Change]:
    """How much of each change the modifiers make to one side's dice."""
    total: Counter[Change] = Counter()
    for _, meaning in map(modifier, names):
        if meaning.side == side:
            total[meaning.change] += meaning.amount
    return total


def is_modifier(text: str) -> bool:
    return fold(text) in _BY_FOLD or bool(_SHIFT.fullmatch(text.lower()))
