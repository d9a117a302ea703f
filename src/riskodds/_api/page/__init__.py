"""`/page`: answers worded and grouped for our own page, which decides no move and no odds.

These routes ship with the page and change with it. Programs should use `/api/v1`. Each returns
a typed value, and `scripts/page_types.py` writes the page's `answers.js` from those types.
"""

from ..._core.errors import Remedy
from ..._core.questions import Lane
from ..route import Route

ROUTES = {
    "board": Route("page.board", "odds", Lane.LIGHT),
    "link": Route("page.board", "link", Lane.LIGHT),
    "step": Route("page.board", "step", Lane.LIGHT),
    "edition": Route("page.board", "edition", Lane.LIGHT),
    "points": Route("page.board", "points", Lane.OTHER),
    "stage": Route("page.board", "stage", Lane.LIGHT),
    "line": Route("page.setup", "line", Lane.LIGHT),
    "complete": Route("page.setup", "complete", Lane.LIGHT),
    "hand": Route("page.cards", "hand", Lane.LIGHT),
    "cards": Route("page.cards", "cards", Lane.LIGHT),
    "quick": Route("page.quick", "odds", Lane.LIGHT),
    "dice": Route("page.dice", "dice", Lane.LIGHT),
    "need": Route("page.advice", "need", Lane.OTHER),
    "blitz": Route("page.advice", "blitz", Lane.SEARCHES),
    "goals": Route("page.turns", "goals", Lane.SEARCHES),
    "turn": Route("page.turns", "turn", Lane.SEARCHES),
    "threats": Route("page.threats", "threats", Lane.SEARCHES),
    "guard": Route("page.threats", "guard", Lane.SEARCHES),
    "standings": Route("page.standings", "standings", Lane.OTHER),
    "play": Route("page.play", "play", Lane.LIGHT),
    "battle": Route("page.battle", "battle", Lane.LIGHT),
    "computer": Route("page.computer", "computer", Lane.OTHER),
    "coach": Route("page.coach", "coach", Lane.SEARCHES),
    "begin": Route("page.recording", "begin", Lane.LIGHT),
    "changes": Route("page.recording", "changes", Lane.LIGHT),
    "done": Route("page.recording", "done", Lane.LIGHT),
    "deal": Route("page.dealing", "deal", Lane.LIGHT),
    "defend": Route("page.advice", "defend", Lane.SEARCHES),
    "luck": Route("page.advice", "luck", Lane.OTHER),
    "review": Route("page.review", "review", Lane.SEARCHES),
    "endings": Route("page.advice", "endings", Lane.LIGHT),
    "open": Route("page.files", "open_file", Lane.LIGHT),
    "export": Route("page.files", "export", Lane.LIGHT),
}

WAYS_OUT = {
    Remedy.NAME_A_PATH: "Choose them on the map, under Attack.",
    Remedy.OPEN_AS_POSITION: "Open it from the File menu.",
    Remedy.TRY_A_PATH: "Attack can work out a route that you choose.",
}
