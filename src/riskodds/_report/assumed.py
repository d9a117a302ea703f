"""The line that names the rules behind an answer about a game, since each of them can change it."""

from collections.abc import Iterator

from .._board.cards import next_set_value
from .._board.game import USUAL, Game
from .._board.position import Position
from .._board.winning import way_to_win
from .._core.names import plural
from .words import settings


def rules_line(position: Position, label: str = "Rules") -> str:
    """Return a line such as "Rules: won by taking the world; no cards; fair dice." """
    dice = ", ".join(settings(position.rules)) or "fair dice"
    parts = [f"won by {way_to_win(position).description}", _next_set(position.game), dice]
    if position.game.capital_income and position.setup.capitals:
        parts.insert(1, f"{position.game.capital_income} a turn for each capital")
    parts[-1:-1] = _house_rules(position.game)
    return f"{label}: {'; '.join(parts)}."


def starting_rules_line(position: Position) -> str:
    """Return that line for a whole game, in which the next set's value soon changes."""
    return rules_line(position, "Rules at the start")


def _house_rules(game: Game) -> Iterator[str]:
    """Yield a phrase for each rule on trading after a kill, or on fortifying, that is unusual."""
    if game.sets != "none" and game.trade_after_kill:
        yield "any set may be traded after a kill"
    elif game.sets != "none" and game.trade_at != USUAL.trade_at:
        forces = f"a trade at {game.trade_at} cards" if game.trade_at else "no trade"
        yield f"a kill forces {forces}"
    if game.fortify == "none":
        yield "no fortifying"
        return
    if game.fortify_moves > 1:
        yield f"up to {game.fortify_moves} fortifying moves"
    if game.fortify == "adjacent":
        yield "fortifying only next door"


def _next_set(game: Game) -> str:
    """Return a phrase for what the next set of cards is worth, which every plan counts on."""
    if game.sets == "none":
        return "no cards"
    value = next_set_value(game)
    if value is None:
        return "a set's value goes by its cards"
    traded = plural(game.sets_traded, "set") if game.sets_traded else "none"
    return f"the next set brings {value}, with {traded} traded"
