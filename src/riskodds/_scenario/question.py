"""The question that was on the page when a scenario was saved."""

from dataclasses import dataclass
from typing import Any

from .._board.goal_names import GOAL_KEYWORDS
from .._core import limits
from .._core.counts import count
from .._core.frozen import assign
from .._core.names import clean, find

_ASKS = ("goals", "turn", "threats", "guard")


@dataclass(frozen=True, kw_only=True)
class PageQuestion:
    """`ask` names a command, and the rest are its keywords. They are checked when it is asked.

    For "threats", `opponent` and the goal pick the one whose attack is drawn. For "turn",
    `no_attack` picks the best turn that makes none.
    """

    ask: str
    player: str
    reinforce: int | None = None
    opponent: str | None = None
    continent: tuple[str, ...] = ()
    eliminate: tuple[str, ...] = ()
    take: tuple[str, ...] = ()
    break_continent: str | None = None
    card: bool = False
    hold_territories: int | None = None
    hold_continents: int | None = None
    keep: tuple[str, ...] = ()
    no_attack: bool = False

    def __post_init__(self) -> None:
        assign(self, ask=find(self.ask, _ASKS, "question"))
        for key in ("player", "opponent", "break_continent"):
            if (name := getattr(self, key)) is not None:
                assign(self, **{key: clean(name, "A name")})
        for key in ("continent", "eliminate", "take", "keep"):
            assign(self, **{key: tuple(clean(name, "A name") for name in getattr(self, key))})
        if self.reinforce is not None:
            count(self.reinforce, "New armies", most=limits.STACK, scope="in a turn")

    def goal_keywords(self) -> dict[str, Any]:
        """Return the keywords that name its goal, as `best_turn` takes them."""
        given = {keyword: getattr(self, keyword) for keyword in GOAL_KEYWORDS}
        return {keyword: value for keyword, value in given.items() if value}
