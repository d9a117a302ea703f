"""A bot that knows the odds. To see how it does: risk match examples/bot.py:careful greedy"""

from riskodds import win_chance
from riskodds.play import Attack, End, Move, MoveIn, Place, State


def careful(state: State) -> Move:
    """Attacks wherever it is likeliest to win, for as long as that is over 60%."""
    now = state.position

    def chance(attack: tuple[str, str]) -> float:
        source, target = attack
        return win_chance(now.armies(source) + state.to_place, now.armies(target))

    if state.phase == "trade":
        return state.legal_moves()[0]  # The best set.
    if state.phase == "move_in":
        return MoveIn(state.move_in_range()[1])
    source, target = max(now.fronts(state.player), key=chance)
    if state.phase == "place":
        return Place(source, state.to_place)
    return Attack(source, target) if chance((source, target)) > 0.6 else End()
