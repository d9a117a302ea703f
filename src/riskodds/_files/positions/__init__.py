"""Positions as tables and lists: who holds each territory, and with what."""

from .layouts import BOARD
from .reading import parse_position
from .writing import position_text

__all__ = ["BOARD", "parse_position", "position_text"]
