"""OpenDocument spreadsheets. Their libraries need lxml or have no wheel, so we read the XML."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import iterparse

from ..grid import NO_VALUE, Grid

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_SPACES = (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break")


def grids_in_ods(archive: ZipFile) -> Iterator[Grid]:
    hidden_styles, grid, row = set(), Grid(""), 1
    with archive.open("content.xml") as source:
        for event, element in iterparse(source, events=("start", "end")):
            if event == "start":
                if element.tag == f"{_TABLE}table":
                    hidden = element.get(f"{_TABLE}style-name") in hidden_styles
                    grid, row = Grid(element.get(f"{_TABLE}name", ""), hidden), 1
            elif element.tag == f"{_TABLE}table":
                yield grid
            elif element.tag == f"{_TABLE}table-row":
                down = _number(element, "rows-repeated")
                _put_row(grid, element, row, down)
                row += down
                element.clear()
            elif element.tag == f"{_STYLE}style" and any(
                part.get(f"{_TABLE}display") == "false" for part in element
            ):
                hidden_styles.add(element.get(f"{_STYLE}name"))


def _put_row(grid: Grid, cells: Element, row: int, down: int) -> None:
    column = 1
    for cell in cells:
        across = _number(cell, "columns-repeated")
        if cell.tag == f"{_TABLE}table-cell":  # The others are covered by a merged cell.
            grid.put(_value(cell), row, column, down, across)
            if (span := _number(cell, "rows-spanned")) > 1:
                grid.merge(row, column, row + span - 1)
        column += across


def _number(element: Element, of: str) -> int:
    return max(int(element.get(f"{_TABLE}number-{of}", 1)), 1)


def _value(cell: Element) -> float | str:
    # A comment's paragraphs lie deeper, and so are left out.
    paragraphs = cell.findall(f"{_TEXT}p")
    text = " ".join(map(_words, paragraphs))
    # A formula's error is stored as the number 0, under the error's name.
    if (number := cell.get(f"{_OFFICE}value")) and not text.startswith(("#", "Err:")):
        return float(number)
    if cell.get(f"{_TABLE}formula") and not paragraphs and not cell.get(f"{_OFFICE}value-type"):
        return NO_VALUE
    return text or cell.get(f"{_OFFICE}string-value", "")


def _words(element: Element) -> str:
    inner = "".join(_words(part) + (part.tail or "") for part in element)
    return " " if element.tag in _SPACES else (element.text or "") + inner
