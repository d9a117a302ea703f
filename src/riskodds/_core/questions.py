"""The table of questions. Routes, OpenAPI, reports and plots are all found from it.

The question NAME is the command `risk NAME`, the route `/api/v1/NAME`, the function `answer_NAME`
in `_api/answers.py`, and the module `_report/NAME.py`. It holds only names, so that asking one
question loads no other.
"""

from typing import NamedTuple


class Question(NamedTuple):
    """`result` names the class of its answers. `plots` names the module that draws them, if any."""

    name: str
    result: str
    plots: str | None = None


QUESTIONS = {
    question.name: question
    for question in (
        Question("battle", "Battle", plots="battles"),
        Question("assault", "Assault"),
        Question("rolls", "RollOdds", plots="dice"),
        Question("dice", "DieOdds", plots="dice"),
        Question("path", "Campaign", plots="battles"),
        Question("need", "Needs"),
        Question("curve", "NeedCurve", plots="grids"),
        Question("table", "WinTable", plots="grids"),
        Question("advise", "Advice", plots="grids"),
        Question("plan", "Plan"),
        Question("turn", "Turn"),
        Question("goals", "Goals"),
        Question("threats", "Threats", plots="threats"),
        Question("guard", "Guard"),
        Question("defend", "Defence"),
        Question("luck", "Luck", plots="luck"),
        Question("map", "Map"),
    )
}


def question_of(result: object) -> Question:
    kinds = {kind.__name__ for kind in type(result).__mro__}
    return next(question for question in QUESTIONS.values() if question.result in kinds)
