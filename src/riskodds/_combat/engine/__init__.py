"""How fights are worked out. The rest of the code imports from here; docs/method.md has the whys.

state     The armies standing: (attackers, defenders). `States` holds many, each with its chance.
stack     The attackers of a state. A campaign brings a whole distribution of them to a battle.
plane     Dice and tactics together: which roll, if any, is made in each state.
ending    A state in which no roll is made. With no defenders left, it is a conquest.
model     Fair dice or Balanced Blitz: the thing to ask how battles on a plane end.
prospect  What the rules allow in a battle, however rarely.
policy    How many dice a defender who chooses throws, in each state and against each throw.
window    A distribution over whole numbers, kept only where it is not negligible.
grid      One figure for every state up to some size, worked backwards from the endings.
"""

from .balanced import balanced_win
from .battles import Battles
from .grid import backwards
from .models import LARGEST_WHOLE, BalancedBlitz, DiceModel, FairDice, model_of
from .plane import Plane, plane_of, sparing_plane
from .possible import Prospect, can_reach, fewest_rolls
from .states import Chances, Mask, States, rank
from .store import stored
from .window import Window

__all__ = [
    "LARGEST_WHOLE",
    "BalancedBlitz",
    "Battles",
    "Chances",
    "DiceModel",
    "FairDice",
    "Mask",
    "Plane",
    "Prospect",
    "States",
    "Window",
    "backwards",
    "balanced_win",
    "can_reach",
    "fewest_rolls",
    "model_of",
    "plane_of",
    "rank",
    "sparing_plane",
    "stored",
]
