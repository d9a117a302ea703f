"""What comes before any attack, in words: moving in, trading cards and placing new armies."""

from collections.abc import Mapping

from .._core.names import plural
from .._game.reinforcements import Reinforcements
from .words import placing


def new_armies(number: int) -> str:
    return plural(number, "new army", "new armies")


def sources_of(reinforcements: Reinforcements) -> str:
    """Return where the new armies come from, such as "an income of 5 and a set worth 8".

    Advice quotes this so that the player can check the number against their game. It is empty if
    the user gave the number, or the turn is already under way.
    """
    if reinforcements.income is None:
        return ""
    income = f"an income of {reinforcements.income}"
    if not reinforcements.sets:
        return income
    from_sets = reinforcements.armies - reinforcements.income
    return f"{income} and {_sets(reinforcements.sets)} worth {from_sets}"


def first_moves(
    reinforcements: Reinforcements, move_in: int | None, reinforce: Mapping[str, int]
) -> str:
    """Return the instruction that opens a turn or a guard, such as "First place 3 on Peru."

    It is empty if there is nothing to do before attacking or fortifying. `move_in` is the armies
    for a conquest that is waiting for them, and `reinforce` has the new armies for each territory.
    Sets are named once: as a trade to make, or else as a source of the new armies.
    """
    moves = []
    if move_in is not None:
        moves.append(f"move {move_in} into the territory just taken")
    if reinforcements.sets and reinforcements.income is None:
        moves.append(f"trade {_sets(reinforcements.sets)}")
    if reinforce:
        moves.append(placing(reinforce))
    if not moves:
        return ""
    sentence = f"First {', then '.join(moves)}."
    sources = sources_of(reinforcements)
    if reinforce and sources:
        return f"{sentence} That is {sources}."
    return sentence


def _sets(number: int) -> str:
    return "a set" if number == 1 else f"{number} sets"
