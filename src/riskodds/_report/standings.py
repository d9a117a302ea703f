"""The standings in words."""

from .._advice.standings import Standings
from .._board.winning import winner_of
from .estimates import ASSUMES, about
from .style import Lines, Rows, Style, records


def text(found: Standings, style: Style) -> Lines:
    has_estimates = found.players[0].estimate is not None
    header = "Player", "Wins" * has_estimates, "Territories", "Armies", "Income", "Cards"
    table = [
        (one.name, about(one.estimate), one.territories, one.armies, one.income, one.cards)
        for one in found.players
    ]
    yield from [*style.heading(title(found)), "", *style.table([header, *table], "<>>>>>"), ""]
    yield from style.wrap(found.remark, "  ") if has_estimates else style.caution(found.remark)
    if has_estimates and not winner_of(found.position):
        yield from style.note(" ".join([ASSUMES, *_unknowns(found)]), "  ")


def rows(found: Standings, _style: Style) -> Rows:
    columns = "name", "estimate", "territories", "armies", "income", "cards"
    return records((one.to_dict() for one in found.players), *columns)


def title(found: Standings) -> str:
    if found.is_under_way:
        return f"Who is winning, if {found.to_move} makes no more attacks this turn:"
    return f"Who is winning, with {found.to_move} to move:" if found.to_move else "Who is winning:"


def _unknowns(found: Standings) -> list[str]:
    lacks_order = not found.knows_order and len(found.players) > 2
    unknown = ["who moves next"] * (not found.to_move) + ["the order of play"] * lacks_order
    return [f"It is averaged over {' and '.join(unknown)}."] if unknown else []
