"""The time, or the bullet, that is copied along with a line of a log."""

import re

_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sept?(?:ember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\.?"
)
_WEEKDAY = r"(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:day)?,? "
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_IN_WORDS = rf"(?:{_MONTH} {_DAY}|{_DAY} {_MONTH})(?:,? \d{{4}})?"
_IN_FIGURES = r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d?/\d\d?"
_DATE = rf"(?:{_WEEKDAY})?(?:{_IN_FIGURES}|{_IN_WORDS}|Today|Yesterday)"
_ZONE = r"Z|[-+]\d\d:?\d\d| (?:UTC|GMT|BST|CES?T|[ECMP][SD]T)\b"
_CLOCK = rf"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AaPp][Mm]\b)?(?:{_ZONE})?"
_AGO = r"(?:about )?(?:\d+ ?|an? |a few )[a-z]+ ago|[Jj]ust now"
_TIME = rf"[\[(]?(?:{_DATE}(?:(?:T|,? | at | - ){_CLOCK})?|{_CLOCK}(?:,? {_DATE})?|{_AGO})[\])]?"
_GAP = r"[-\u2013\u2014:|,; ]+"
_BESIDE = re.compile(rf"^(?:[-*\u2022] )?(?:{_TIME}{_GAP})?|{_GAP}{_TIME}$")


def without_time(line: str) -> str:
    """Return the line's own sentence, with no time. The spaces in the line must be single ones."""
    return _BESIDE.sub("", line)
