"""`/page`: answers worded and grouped for our own page, which knows no rule of Risk.

These routes ship with the page and change with it. Programs should use `/api/v1`.
"""

from ..._core.errors import Remedy

ROUTES = {
    "board": "board:odds",
    "step": "board:step",
    "points": "board:points",
    "stage": "board:stage",
    "line": "setup:line",
    "complete": "setup:complete",
    "hand": "setup:hand",
    "cards": "setup:cards",
    "quick": "quick:odds",
    "dice": "quick:dice",
    "need": "advice:need",
    "blitz": "advice:blitz",
    "goals": "turns:goals",
    "turn": "turns:turn",
    "threats": "turns:threats",
    "guard": "turns:guard",
    "play": "turns:play",
    "defend": "advice:defend",
    "luck": "advice:luck",
    "endings": "advice:endings",
    "open": "files:open_file",
    "export": "files:export",
}
"""The module and the function that answer each."""

WAYS_OUT = {
    Remedy.NAME_A_PATH: "Choose them on the map, under Attack.",
    Remedy.OPEN_AS_POSITION: "Open it from the File menu.",
    Remedy.TRY_A_PATH: "Attack can work out a route that you choose.",
}
