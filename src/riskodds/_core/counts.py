"""Whole numbers, from a program or from a keyboard."""

import operator
import re
from typing import Any

from . import limits
from .errors import RiskError, quoted

_GROUPED = re.compile(r"[1-9]\d{0,2}([,_' \u2019\xa0\u202f])\d{3}(?:\1\d{3})*")


def count(
    value: Any, what: str, *, least: int = 0, most: int = limits.BATTLE, scope: str = ""
) -> int:
    """`value` as an int. `what` names it in errors, and `scope` says whose limit `most` is."""
    try:
        if type(value).__name__ == "bool":  # NumPy's too.
            raise TypeError
        number = operator.index(value)
    except TypeError:
        raise RiskError(f"{what} must be a whole number, not {quoted(value)}.") from None
    if number < 0 <= least:
        raise RiskError(f"{what} cannot be negative ({quoted(number)}). Give {least} or more.")
    if number < least:
        raise RiskError(f"{what} must be at least {least}, not {number}.")
    if number > most:
        shown = f"{number:,}" if number < 10**40 else quoted(number)
        raise RiskError(f"{what}: {shown} is past the limit of {most:,}{scope and ' ' + scope}.")
    return number


def parse_count(text: str, what: str) -> int:
    """The number in "12", "1,000" or "-3". Its range is for `count` to judge."""
    text = text.strip().replace("\u2212", "-")
    sign, digits = (text[0], text[1:]) if text.startswith(("+", "-")) else ("", text)
    if grouped := _GROUPED.fullmatch(digits):
        digits = digits.replace(grouped[1], "")
    if digits.isdecimal():
        if len(digits) > 40:
            raise RiskError(f"{what}: {quoted(text)} is far past any limit.")
        return int(sign + digits)
    if re.fullmatch(r"[\d.,/]*\d[\d.,/]*", digits):
        raise RiskError(f"{what} must be a whole number such as 12 or 1,000, not {quoted(text)}.")
    raise RiskError(f"{what} must be a number written in digits, such as 10, not {quoted(text)}.")
