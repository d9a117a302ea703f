"""`/page`: answers worded and grouped for our own page, which knows no rule of Risk.

These routes ship with the page and change with it. Programs should use `/api/v1`.
"""

from ..route import Route
from . import advice, board, files, quick

ROUTES: dict[str, Route] = {
    "board": board.odds,
    "step": board.step,
    "stage": board.stage,
    "quick": quick.odds,
    "dice": quick.dice,
    "need": advice.need,
    "blitz": advice.blitz,
    "plan": advice.plan,
    "defend": advice.defend,
    "luck": advice.luck,
    "endings": advice.endings,
    "open": files.open_file,
    "export": files.export,
}
