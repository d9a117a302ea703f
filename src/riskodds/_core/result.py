"""What all results can do: become JSON, a table or a plot, and show themselves."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import MISSING, Field, field, fields
from numbers import Rational
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from pandas import DataFrame

OPTIONAL = {"optional": True}
"""Marks a JSON key that only some rules or tactics give, and that is left out without them."""


def context(default: Any = MISSING) -> Any:
    """Marks a field that a result carries for its reports, and that is not a JSON key."""
    return field(default=default, repr=False, metadata={"json": False})


def is_optional(key: "Field[Any]") -> bool:
    return key.name.endswith("_exact") or "optional" in key.metadata


class Record:
    """A dataclass whose fields are the keys of a JSON object."""

    __slots__ = ()

    def to_dict(self) -> dict[str, Any]:
        """The same plain data that `--json` prints."""
        return {name: plain(value) for name, value in json_fields(self).items()}


def json_fields(record: Any) -> dict[str, Any]:
    """The fields that are JSON keys. Optional ones are left out unless they have a value."""
    return {
        key.name: value
        for key in fields(record)
        if key.metadata.get("json", True)
        and ((value := getattr(record, key.name)) is not None or not is_optional(key))
    }


class Result(Record):
    """The answer to one of the `QUESTIONS`."""

    def to_frame(self) -> "DataFrame":
        """The table that `--csv` prints, for pandas. Raises `RiskError` if that is missing."""
        from .._report import as_frame

        return as_frame(self)

    def plot(self, *, ax: "Axes | Iterable[Axes] | None" = None) -> "Figure":
        """What `--plot` draws, as a new Matplotlib figure; or drawn on `ax`, giving its figure.

        A plot of several panels divides one `Axes`, or takes one for each panel.
        Raises `RiskError` if this kind of result has no plot, or Matplotlib is missing.
        """
        from .._report import as_figure

        return as_figure(self, ax)

    def __str__(self) -> str:
        from .._report import as_text

        return as_text(self)

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        from html import escape

        return f"<pre>{escape(str(self))}</pre>"


def fraction_text(fraction: Rational) -> str:
    """A fraction as "5/12". It goes through Decimal, as `str` refuses very long integers."""
    from decimal import Decimal

    top, bottom = Decimal(int(fraction.numerator)), Decimal(int(fraction.denominator))
    return f"{top:f}" if bottom == 1 else f"{top:f}/{bottom:f}"


def plain(value: Any) -> Any:
    if value is None or isinstance(value, str | int | float):
        return value
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Record):
        return value.to_dict()
    if isinstance(value, Rational):
        return fraction_text(value)
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    assert isinstance(value, Sequence)
    return [plain(item) for item in value]
