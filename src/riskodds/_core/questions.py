"""The table of what `risk` does. Help, routes, OpenAPI, reports and plots are all found from it.

The question NAME is the command `risk NAME` and the module `_report/NAME.py`. If it has a lane, it
is also the route `/api/v1/NAME`, which `answer_NAME` in `_api/answers.py` serves. The table holds
only names, so that asking one question loads no other.
"""

from enum import Enum, auto
from typing import NamedTuple


class Lane(Enum):
    """Where a request waits in the server. It is held up only by others in the same lane."""

    LIGHT = auto()
    SEARCHES = auto()
    OTHER = auto()


class Question(NamedTuple):
    """A command that gives a result."""

    name: str
    result: str
    """The name of the result's class."""
    lane: Lane | None
    """None if it has no route. No route may run a file or a command."""
    plots: str | None = None
    """The module of `_report/plots` that draws the result, if any."""
    why_no_tactics: str = ""
    """Told to someone who gives it --while, --leave or --until."""


class Tool(NamedTuple):
    """A command that gives no result, and so has no report and no route."""

    name: str


_IN_ORDERS = "A turn's orders say when to stop."
_NO_PART = "They play no part in who is winning."
_TO_THE_END = "Here every battle is fought to the end."
_TO_TAKE_IT = "The advice is for taking the territory."
_ONE_ROLL = "One roll does not depend on them."
_IN_THE_LOG = "The log says when each attack stopped."
_ALREADY_FOUGHT = "Luck needs no tactics: give the armies left when the attack stopped."

MAIN: list[Question | Tool] = [
    Tool("serve"),
    Question("turn", "Turn", Lane.SEARCHES, why_no_tactics=_IN_ORDERS),
    Question("goals", "Goals", Lane.SEARCHES, why_no_tactics=_IN_ORDERS),
    Question("threats", "Threats", Lane.SEARCHES, plots="threats", why_no_tactics=_IN_ORDERS),
    Question("guard", "Guard", Lane.SEARCHES, why_no_tactics=_IN_ORDERS),
    Question("standings", "Standings", Lane.OTHER, plots="standings", why_no_tactics=_NO_PART),
    Question("review", "Review", Lane.SEARCHES, plots="review", why_no_tactics=_IN_THE_LOG),
    Question("luck", "Luck", Lane.OTHER, plots="luck", why_no_tactics=_ALREADY_FOUGHT),
    Question("battle", "Battle", Lane.LIGHT, plots="battles"),
    Question("path", "Campaign", Lane.OTHER, plots="battles"),
]
"""What most people want. `risk --help` gives each a line."""
OTHERS: dict[str, list[Question | Tool]] = {
    "Attacks": [
        Question("need", "Needs", Lane.OTHER),
        Question("assault", "Assault", Lane.OTHER),
        Question("advise", "Advice", Lane.SEARCHES, plots="grids", why_no_tactics=_TO_TAKE_IT),
        Question("defend", "Defence", Lane.SEARCHES, why_no_tactics=_TO_THE_END),
        Question("plan", "Plan", Lane.SEARCHES, why_no_tactics=_TO_THE_END),
    ],
    "Dice": [
        Question("rolls", "RollOdds", Lane.LIGHT, plots="dice", why_no_tactics=_ONE_ROLL),
        Question("dice", "DieOdds", Lane.LIGHT, plots="dice", why_no_tactics=_ONE_ROLL),
        Question("table", "WinTable", Lane.OTHER, plots="grids"),
        Question("curve", "NeedCurve", Lane.OTHER, plots="grids"),
        Tool("modifiers"),
        Tool("editions"),
    ],
    "Bots": [
        Question("match", "Match", lane=None),
        Tool("bot"),
    ],
    "Files": [
        Tool("convert"),
        Question("map", "Map", Lane.LIGHT),
        Tool("completion"),
    ],
}
"""The rest, which it only names."""

ROWS = [*MAIN, *(row for rows in OTHERS.values() for row in rows)]
QUESTIONS = {row.name: row for row in ROWS if isinstance(row, Question)}


def question_of(result: object) -> Question:
    kinds = {kind.__name__ for kind in type(result).__mro__}
    return next(question for question in QUESTIONS.values() if question.result in kinds)
