"""A line as people type it, on the page or in a file: "egy blue 5, peru 3 ontario bunker"."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NoReturn

from .._board.languages import is_colour, means_neutral, players_meant, spelt_as
from .._board.map import Map, places_matching
from .._board.territories import NEUTRAL
from .._core import limits
from .._core.errors import RiskError, quoted
from .._core.names import clean, fold, only, suggestion
from .._dice.modifiers import NAMED, is_modifier, modifier
from . import slips
from .slips import BLOCKING, EMPTYING, PADDING

LONGEST_NAME = 8  # In words.

_COUNT = re.compile(r"[+-]?\d+")
_SIGN = re.compile(r"(?<!high|-low|-all)(\+|(?<!\S)[-\u2212])\s*(?=\d)")  # Not defend-high+1.
_WORD = re.compile(r"[^\s:=()]+")
_QUOTED = re.compile(r'["\u201c\u201e]([^"\u201c\u201d]+)["\u201c\u201d]')


@dataclass
class Entry:
    """What is said of one or more territories. `armies` may have a sign.

    `earlier_owner` is the last that the line named before it.
    """

    territories: list[str] = field(default_factory=list)
    owner: str | None = None
    armies: str | None = None
    blocked: bool | None = None
    modifiers: list[str] = field(default_factory=list)
    earlier_owner: str | None = field(default=None, compare=False)

    @property
    def is_bare(self) -> bool:
        """Whether the entry only names territories, and says nothing of them."""
        return self == Entry(self.territories)


class Reader:
    """Reads a line from left to right, taking the longest name at each place.

    A file names its players `in_full`. On the page the start of a name will do, and so a word
    makes a new player only if it is plainly meant to. A name in quotes is always a player's.
    """

    def __init__(self, board: Map, players: list[str], *, in_full: bool = False) -> None:
        self.board = board
        self.players = list(players)
        self.in_full = in_full
        self.places = [territory.name for territory in board.territories]
        self.quoted_players: set[str] = set()

    def entries(self, line: str) -> Iterator[Entry]:
        """Yield what the line says of each territory.

        A bare territory shares what is said of the next, as in "peru, brazil blue 3". So only the
        last entry can be bare.
        """
        if len(line) > limits.TYPED_LINE:
            raise RiskError(f"This line is past the limit of {limits.TYPED_LINE:,} characters.")
        waiting: list[str] = []
        owner = None
        for part in re.split(r"[,;\n]", line):
            words = _words(part)
            while words:
                entry = Entry([*waiting, self._territory(words)], earlier_owner=owner)
                while words and self._read_into(entry, words):
                    pass
                owner = entry.owner or owner
                waiting = entry.territories if entry.is_bare else []
                if not waiting:
                    yield entry
        if waiting:
            yield Entry(waiting)

    def begins_with_territory(self, line: str) -> bool:
        _, territories = _longest(_words(line[: limits.TYPED_LINE]), self._places)
        return len(territories) == 1

    def awaits_owner(self, line: str) -> bool | None:
        """Return whether the line ends in a bare territory, or None if it cannot be read."""
        with suppress(RiskError):
            return any(entry.is_bare for entry in Reader(self.board, self.players).entries(line))
        return None

    def _territory(self, words: list[str]) -> str:
        """Take a territory's name from the start of `words`, and return the territory."""
        size, territories = _longest(words, self._places)
        if len(territories) != 1:
            self._refuse(words, size)
        del words[:size]
        return territories[0]

    def _refuse(self, words: list[str], size: int) -> NoReturn:
        """Raise the most helpful error for `words`, which should have begun with a territory.

        `size` is how many of them are known to belong to the name, and may be 0.
        """
        if not size and (_COUNT.fullmatch(words[0]) or is_colour(words[0])):
            raise RiskError(f"Name a territory before {quoted(words[0])}.")
        size = size or 1
        while words[size:] and not (_COUNT.fullmatch(words[size]) or self._players(words[size])):
            size += 1
        name = " ".join(words[:size])
        meant = slips.modifier_meant(name) or slips.keyword_meant(name) or slips.colour_meant(name)
        if meant and not suggestion(name, self.places):
            raise RiskError(f"There is nothing called {quoted(name)}. Did you mean {meant}?")
        self.board.territory(name)  # It has the best hint.
        raise RiskError(f"There is no territory called {quoted(name)}.")

    def _read_into(self, entry: Entry, words: list[str]) -> bool:
        """Move the next words into `entry` if they belong to it, and return whether they did."""
        if not entry.owner and (quoted_player := self._quoted_player(words)):
            entry.owner = quoted_player
            return True
        word = words[0].casefold()
        size, modifiers = _longest(words, _modifiers)
        if _COUNT.fullmatch(word):
            if entry.armies is not None:
                return False
            entry.armies = words.pop(0)
        elif not self._is_keyword(words):
            owner = None if entry.owner else self._owner(entry, words)
            entry.owner = owner or entry.owner
            return owner is not None
        elif modifiers:
            entry.modifiers += modifiers
            del words[:size]
        elif word in BLOCKING:
            entry.blocked = BLOCKING[words.pop(0).casefold()]
        elif word in EMPTYING and entry.armies not in (None, "0"):
            raise RiskError(f"{quoted(words[0])} cannot go with {entry.armies} armies.")
        elif words.pop(0).casefold() in EMPTYING:
            entry.armies = "0"
        return True

    def _quoted_player(self, words: list[str]) -> str | None:
        """Take a name in quotes from the start of the words, and return the player it names."""
        match = _QUOTED.match(" ".join(words[:LONGEST_NAME]))
        if not match or not match[1].strip() or _called(match[1], self.places):
            return None
        del words[: len(match[0].split())]
        player = spelt_as(match[1].strip(), self.players)
        self.quoted_players.add(player)
        if player not in self.players:
            self.players.append(player)
        return player

    def _is_keyword(self, words: list[str]) -> bool:
        """Return whether `words` begin with a modifier, or with a word of ours such as "empty".

        A player called Castle, or a territory called Wall Street, comes before our own word.
        """
        if words[0].casefold() in {*BLOCKING, *EMPTYING, *PADDING}:
            keyword_size = 1
        else:
            keyword_size, _ = _longest(words, _modifiers)
        if not keyword_size:
            return False
        names = [*self.players, *self.places]
        name_size, _ = _longest(words, lambda name: _called(name, names))
        return keyword_size > name_size

    def _owner(self, entry: Entry, words: list[str]) -> str | None:
        """Take a player's name from the start of `words`, or return None if they begin no owner."""
        size, players = _longest(words, self._players)
        place_size, places = _longest(words, self._places)
        name = " ".join(words[:size])
        if self.in_full and entry.is_bare and not _called(" ".join(words[:place_size]), places):
            place_size, places = 0, []  # "Peru: Al 3" is about Al, and not Alaska.
        # "gre" is green straight after a territory, and Greenland once that has been dealt with.
        is_whole = is_colour(name) or _called(name, players)
        if place_size > size or (places and not entry.is_bare and not is_whole):
            return None
        if players:
            del words[:size]
            owner = only(name, players, self.players, "player")
        elif entry.is_bare or self.in_full:
            owner = self._newcomer(words)
        else:
            return None
        if owner not in self.players:
            self.players.append(owner)
        return owner

    def _newcomer(self, words: list[str]) -> str:
        """Take a new player's name from the start of `words`, unless it looks like a slip."""
        size = 1
        while rest := words[size:]:
            if _COUNT.fullmatch(rest[0]) or self._places(rest[0]) or self._is_keyword(rest):
                break
            if self._players(rest[0]):
                self._refuse(words, size)
            size += 1
        name = " ".join(words[:size])
        if not name[0].isalpha():
            raise RiskError(f"{quoted(name)} is neither a whole number of armies nor a player.")
        if name[0].islower() and not self.in_full:
            hint = suggestion(name, [*self.players, *self.places, *NAMED, NEUTRAL, "empty"])
            raise RiskError(
                f"There is no player called {quoted(name)}.{hint} "
                "For a new player, start the name with a capital."
            )
        if meant := self._slip_for(name):
            raise RiskError(
                f"There is no player called {quoted(name)}. Did you mean {meant}? "
                "For a new player, put the name in quotes."
            )
        del words[:size]
        return name

    def _slip_for(self, name: str) -> str | None:
        """Return what a new name may be a slip for. A file's owners are checked again later."""
        meant = slips.modifier_meant(name) or slips.territory_meant(name, self.places)
        if meant or self.in_full:
            return meant
        return (
            slips.player_meant(name, self.players)
            or slips.colour_meant(name)
            or slips.keyword_meant(name)
            or slips.word_begun(name)
        )

    def _places(self, name: str) -> list[str]:
        """Return the territories that `name` may mean."""
        territories = places_matching(name, self.places)
        # "green" is a player, though it also begins Greenland.
        return _called(name, territories) if is_colour(name) else territories

    def _players(self, name: str) -> list[str]:
        """Return the players that `name` may mean. A colour or a neutral may join unannounced."""
        if means_neutral(name):
            return [spelt_as(NEUTRAL, self.players)]
        if is_colour(name):
            return [spelt_as(name.rstrip("."), self.players)]
        return _called(name, self.players) if self.in_full else players_meant(name, self.players)


def _words(text: str) -> list[str]:
    """Return the words of `text`. A sign goes with its number, however it is spaced."""
    signed = _SIGN.sub(lambda sign: " +" if sign[1] == "+" else " -", clean(text, "A line"))
    return _WORD.findall(signed)


def _called(name: str, names: list[str]) -> list[str]:
    """Return those of `names` that are `name` in full, however it is spelt."""
    return [candidate for candidate in names if fold(candidate) == fold(name)]


def _modifiers(name: str) -> list[str]:
    return [modifier(name)[0]] if is_modifier(name) else []


def _longest(words: list[str], meant: Callable[[str], list[str]]) -> tuple[int, list[str]]:
    """Return how many of the first `words` make the longest name, and what that name may mean.

    `meant` gives the meanings of a name. With no name at all, the size is 0.
    """
    for size in range(min(len(words), LONGEST_NAME), 0, -1):
        if any(word.startswith(("+", "-")) for word in (words[0], words[size - 1])):
            continue  # Matching ignores punctuation, so a name would swallow a sign.
        # Matching ignores spaces, but "Zone 1 5" is five armies on Zone 1, and not Zone 15.
        numbers = [word for word in words[:size] if word.isdecimal()]
        meanings = [
            name
            for name in meant(" ".join(words[:size]))
            if not numbers or re.findall(r"\d+", name)[-len(numbers) :] == numbers
        ]
        if meanings:
            return size, meanings
    return 0, []
