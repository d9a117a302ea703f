"""Types that several of the page's answers share.

`scripts/page_types.py` writes `answers.js` from the routes' return types. The page keeps some data
and sends it back, and so has its own types for those. `Annotated` gives their names.
"""

from collections.abc import Sequence
from typing import Annotated, Any

ScenarioData = Annotated[dict[str, Any], "Scenario"]
RecordData = Annotated[dict[str, Any], "Played"]
DealerData = Annotated[dict[str, Any], "Dealer"]
MoveData = Annotated[dict[str, Any], "Move"]
QuestionChanges = Annotated[dict[str, Any], "Partial<Question>"]
GameChanges = Annotated[dict[str, Any], 'Scenario["game"]']
OrderAndTurn = Annotated[dict[str, Any], 'Pick<Scenario, "order" | "turn">']

Table = Sequence[Sequence[str]]
"""A header, and then rows."""
