"""The lines of a `.map` file, under their headings."""

import re

from ..._core.errors import UnreadableError, quoted
from ..._core.names import clean, suggestion

Lines = list[tuple[int, str]]

CUT_SHORT = " Is the file cut short?"

_HEADING = re.compile(r"\[ ?([A-Za-z]+) ?\]")
_KNOWN = ("map", "files", "continents", "territories", "countries", "borders")
_MAP_HEADING = re.compile(rf"^[ \t]*\[ *({'|'.join(_KNOWN)}) *\]", re.I | re.M)
_COMMENTS = (";", "//", "# ")


def is_map(text: str) -> bool:
    return bool(_MAP_HEADING.search(text))


class MapText:
    """A file's sections, and how it ends."""

    def __init__(self, text: str) -> None:
        self._sections: dict[str, Lines] = {}
        self._odd_headings: Lines = []
        self._last = text.rstrip().count("\n") + 1
        self._is_ended = text.rstrip(" \t").endswith("\n")
        current: Lines = []
        for number, raw in enumerate(text.split("\n"), start=1):
            line = clean(raw, "A line").rstrip(", ")  # A spreadsheet pads lines with commas.
            start = line.partition(";")[0].strip()
            if heading := _HEADING.fullmatch(start):
                current = self._sections.setdefault(heading[1].lower(), [])
            elif line and not line.startswith(_COMMENTS):
                current.append((number, line))
            if _may_be_a_heading(start) and not (heading and heading[1].lower() in _KNOWN):
                self._odd_headings.append((number, start))

    def has(self, name: str) -> bool:
        return name.lower() in self._sections

    def under(self, name: str) -> Lines:
        return self._sections.get(name.lower(), [])

    def needed(self, *names: str) -> list[Lines]:
        """Return the lines of each section in `names`, which are given in their usual order."""
        for index, name in enumerate(names):
            if not self.under(name):
                has_later_section = any(self.has(later) for later in names[index + 1 :])
                raise UnreadableError(self._why_empty(name, has_later_section))
        return [self.under(name) for name in names]

    def ends_on(self, line: int) -> bool:
        return line == self._last

    def breaks_off_in(self, line: int) -> bool:
        """Return whether the file stops in this line, with no line ending."""
        return self.ends_on(line) and not self._is_ended

    def _why_empty(self, name: str, goes_on: bool) -> str:
        for line, text in self._odd_headings[:100] if not self.has(name) else []:
            meant = suggestion(text, _KNOWN)
            if name.lower() in meant and not self.breaks_off_in(line):
                return f"line {line}: {quoted(text)} is not a heading here. Did you mean [{name}]?"
        if goes_on:
            lack = "nothing under" if self.has(name) else "no section"
            return f"This map has {lack} [{name}]."
        return f"line {self._last}: The file ends with nothing under [{name}]. Is it cut short?"


def _may_be_a_heading(text: str) -> bool:
    """Return whether a line is a few words, perhaps in brackets, with none of a map's numbers."""
    return bool(re.fullmatch(r"[\[({<]*[^\d,=]{4,30}", text))
