"""Reading a typed line, such as "egy blue 5, north africa 3 congo east africa red"."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NoReturn

from ..._board.languages import in_english, players_meant
from ..._board.map import Map, places_matching
from ..._core.errors import RiskError, quoted
from ..._core.names import clean, fold, only, suggestion

BLOCKING = {"blocked": True, "block": True, "blizzard": True, "unblocked": False, "unblock": False}
LONGEST_NAME = 8  # In words.

_COUNT = re.compile(r"[+-]?\d+")


@dataclass
class Entry:
    """What is said of one or more territories. `armies` may have a sign."""

    territories: list[str] = field(default_factory=list)
    owner: str | None = None
    armies: str | None = None
    blocked: bool | None = None

    @property
    def is_bare(self) -> bool:
        return self == Entry(self.territories)


class Reader:
    """Reads a line from left to right, taking the longest name at each place."""

    def __init__(self, board: Map, players: list[str]) -> None:
        self.board, self.players = board, list(players)
        self.places = [territory.name for territory in board.territories]

    def entries(self, line: str) -> Iterator[Entry]:
        """The last may be bare. Any other that is shares what is said of the next."""
        waiting: list[str] = []
        for part in re.split(r"[,;\n]", line):
            words = clean(part, "A line").split()
            while words:
                entry = Entry([*waiting, self._territory(words)])
                while words and self._read_into(entry, words):
                    pass
                waiting = entry.territories if entry.is_bare else []
                if not waiting:
                    yield entry
        if waiting:
            yield Entry(waiting)

    def _territory(self, words: list[str]) -> str:
        size, found = _longest(words, self._places)
        if len(found) != 1:
            self._refuse(words, size)
        del words[:size]
        return found[0]

    def _refuse(self, words: list[str], size: int) -> NoReturn:
        if _COUNT.fullmatch(words[0]) and not size:
            raise RiskError(f"Name a territory before {quoted(words[0])}.")
        size = size or 1
        while words[size:] and not (_COUNT.fullmatch(words[size]) or self._players(words[size])):
            size += 1
        name = " ".join(words[:size])
        self.board.territory(name)  # It has the best hint.
        raise RiskError(f"There is no territory called {quoted(name)}.")

    def _read_into(self, entry: Entry, words: list[str]) -> bool:
        """Takes the next words if they belong to this entry, and says whether they did."""
        word = words[0].casefold()
        if _COUNT.fullmatch(word) and entry.armies is None:
            entry.armies = words.pop(0)
        elif word in BLOCKING and entry.blocked is None:
            entry.blocked = BLOCKING[words.pop(0).casefold()]
        elif entry.owner is None and (owner := self._owner(entry, words)):
            entry.owner = owner
        else:
            return False
        return True

    def _owner(self, entry: Entry, words: list[str]) -> str | None:
        size, found = _longest(words, self._players)
        place_size, places = _longest(words, self._places)
        # "gre" is green straight after a territory, and Greenland once that has been dealt with.
        is_whole = any(fold(name) == fold("".join(words[:size])) for name in found)
        if place_size > size or (places and not entry.is_bare and not is_whole):
            return None
        if found:
            name = " ".join(words[:size])
            del words[:size]
            return only(name, found, self.players, "player")
        return self._newcomer(words) if entry.is_bare else None

    def _newcomer(self, words: list[str]) -> str:
        size = 1
        while words[size:] and not (_COUNT.fullmatch(words[size]) or self._places(words[size])):
            if self._players(words[size]):
                self._refuse(words, size)
            size += 1
        name = " ".join(words[:size])
        if not any(map(str.isalpha, name)) or name[0].isdigit():
            raise RiskError(f"{quoted(name)} is neither a whole number of armies nor a player.")
        is_meant = name[0].isupper() or fold(name) in in_english("colour")
        if not is_meant and (hint := suggestion(name, [*self.players, *self.places])):
            raise RiskError(
                f"There is no player called {quoted(name)}.{hint} "
                "For a new player, start the name with a capital."
            )
        del words[:size]
        self.players.append(name)
        return name

    def _places(self, name: str) -> list[str]:
        return places_matching(name, self.places)

    def _players(self, name: str) -> list[str]:
        return players_meant(name, self.players)

    def awaits_owner(self, line: str) -> bool | None:
        """Whether the line ends in a bare territory, or None if it cannot be read."""
        with suppress(RiskError):
            return any(entry.is_bare for entry in Reader(self.board, self.players).entries(line))
        return None


def _longest(words: list[str], meant: Callable[[str], list[str]]) -> tuple[int, list[str]]:
    """The most of the first words that make a name, and those that it may mean."""
    for size in range(min(len(words), LONGEST_NAME), 0, -1):
        # Matching ignores spaces, but "Zone 1 5" is five armies on Zone 1, and not Zone 15.
        numbers = [word for word in words[:size] if _COUNT.fullmatch(word)]
        found = [
            name
            for name in meant(" ".join(words[:size]))
            if not numbers or re.findall(r"\d+", name)[-len(numbers) :] == numbers
        ]
        if found:
            return size, found
    return 0, []
