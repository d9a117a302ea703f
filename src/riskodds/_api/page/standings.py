"""Who is winning, worded for the bar over the map."""

from typing import Any

from ..._advice.standings import standings as standings_of
from ..._report import standings as report
from ..._report.estimates import ASSUMES, about
from .mending import BoardRequest, mended


def standings(request: BoardRequest) -> dict[str, Any]:
    """The likeliest winner comes first. The page asks only of a board that has estimates."""
    found = standings_of(mended(request.scenario)[0])
    return {
        "players": [contender(one.name, one.estimate) for one in found.players],
        # In mid-turn the player's attacks to come are not counted, so their share may well dip.
        "label": f"If {found.to_move} stops now:" if found.is_under_way else "Who wins?",
        "title": report.title(found),
        "remark": found.remark,
        "assumes": ASSUMES,
    }


def contender(name: str, estimate: float | None) -> dict[str, Any]:
    return {"name": name, "estimate": estimate, "text": about(estimate)}
