"""Telling a new player's name from a slip, such as "Gren" for green or "Capitol" for capital."""

import re
from collections.abc import Iterable

from .._board.languages import colours, is_colour, means_neutral
from .._board.territories import NEUTRAL
from .._core.names import edits_between, fold, is_near_miss, is_slip
from .._dice.modifiers import NAMED, shifts_by_one

BLOCKING = {"blocked": True, "block": True, "blizzard": True, "unblocked": False, "unblock": False}
EMPTYING = {"empty", "clear", "none", "nobody", "vacant", "unowned", "unclaimed", "unoccupied"}
PADDING = {"armies", "army", "troops", "troop", "with"}
KEYWORDS = (NEUTRAL, *BLOCKING, *sorted(EMPTYING), *sorted(PADDING))

_SHORTEST_ABBREVIATION = 3
_SHORTEST_TERRITORY = 6
"""A shorter one is too near to real names, as Siam is to Sam."""
_SHORTEST_WITH_WRONG_LETTER = 5
"""Shorter names often differ by a letter, as Tim and Tom do."""
_OTHER_WORDS_FOR_MODIFIERS = {
    "fort": "fortification",
    "fortified": "fortification",
    "fortress": "fortification",
    "walled": "wall",
}
_VOWELS = tuple("aeiouy")
_FIRST_NAMES = frozenset(
    re.findall(
        r"\w+",
        """
        amy armin arny arty brock bron cas cleo gary gay greer greg gwen nona noe pinky reed
        reid ren rex rey rod wally walt whit will
        alan allan ana bert brian bret brett bryan carl carol chris dan dana dean diana don dora
        erik eric fran frank fred hannah jan jane janet jean joan joe joel john jon josh juan karen
        karin lena leo leon lina luca lucas marc marco maria marta mary mark mat matt nick nicky
        ron ryan sam sara sarah sean stan steve steven tim tom
        """,
    )
)
"""Real names that are one letter from a word of ours, or from another name."""


def modifier_meant(name: str) -> str | None:
    """Return the modifier that a name, or one of its words, may be a slip for."""
    if fold(name) in _OTHER_WORDS_FOR_MODIFIERS:
        return _OTHER_WORDS_FOR_MODIFIERS[fold(name)]
    return _word_meant(name, [*NAMED, *shifts_by_one("+")])


def keyword_meant(name: str) -> str | None:
    """Return the word such as "neutral" or "blocked" that a name may be a slip for."""
    return _word_meant(name, KEYWORDS)


def colour_meant(name: str) -> str | None:
    """Return the colour that a name may be a slip for."""
    if _is_name_in_itself(name):
        return None
    return next((colour for colour in _english_colours() if is_near_miss(name, colour)), None)


def word_begun(name: str) -> str | None:
    """Return the colour, keyword or modifier that a name may be short for, as "Cap" is."""
    if _is_name_in_itself(name) or len(fold(name)) < _SHORTEST_ABBREVIATION:
        return None
    words = (*_english_colours(), *KEYWORDS, *NAMED)
    return next((word for word in words if fold(word).startswith(fold(name))), None)


def territory_meant(name: str, territories: Iterable[str]) -> str | None:
    """Return the territory that a name may be a slip for. Albert is no slip for Alberta."""
    for territory in territories:
        is_long = len(fold(territory)) >= _SHORTEST_TERRITORY
        if is_long and is_slip(name, territory) and not fold(territory).startswith(fold(name)):
            return territory
    return None


def player_meant(name: str, players: Iterable[str]) -> str | None:
    """Return the other player whose name this may be a slip for."""
    return next((player for player in players if _is_slip_for_player(name, player)), None)


def _is_slip_for_player(name: str, player: str) -> bool:
    if name == player:
        return False
    if is_colour(name):
        return colours()[fold(name)] == colours().get(fold(player)) and is_slip(name, player)
    if _is_name_in_itself(name):
        return False
    if is_colour(player):
        return is_near_miss(name, player)
    if _are_told_apart_by_ending(name, player):
        return False
    typed, known = fold(name), fold(player)
    is_long = len(known) >= _SHORTEST_WITH_WRONG_LETTER
    has_wrong_letter = is_long and typed[0] == known[0] and edits_between(typed, known, 1) == 1
    return has_wrong_letter or is_slip(name, player)


def _are_told_apart_by_ending(name: str, player: str) -> bool:
    """Return whether two names differ as Ann and Anna, Mario and Maria, or Bot A and Bot B do."""
    if re.findall(r"\d+", name) != re.findall(r"\d+", player):
        return True
    if any(re.search(r"[\W_]\w\.?$|[a-z][A-Z]$", text) for text in (name, player)):
        return True
    shorter, longer = sorted((fold(name), fold(player)), key=len)
    if shorter == longer or not longer.endswith(_VOWELS):
        return False
    if longer[:-1] == shorter:
        return longer[-1] != shorter[-1]
    return longer[:-1] == shorter[:-1] and shorter.endswith(_VOWELS)


def _word_meant(name: str, words: Iterable[str]) -> str | None:
    for part in dict.fromkeys([name, *name.split()]):
        if _is_name_in_itself(part):
            continue
        for word in words:
            if is_near_miss(part, word):
                return word
    return None


def _is_name_in_itself(name: str) -> bool:
    """Return whether this is a colour, a first name, or a numbered name such as "Red 2"."""
    is_numbered = bool(re.search(r"\D \d+$", name))
    return is_numbered or is_colour(name) or means_neutral(name) or fold(name) in _FIRST_NAMES


def _english_colours() -> list[str]:
    return [*dict.fromkeys(colours().values()), "grey"]
