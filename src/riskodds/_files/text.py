"""Files as text: read however they were saved."""

import os
import re
from pathlib import Path

from .._core import limits
from .._core.errors import RiskError, UnreadableError, quoted
from .encodings import text_of

FilePath = str | os.PathLike[str]

_IMAGE = "an image, not text. Give the .map, CSV or JSON file instead"
_SIGNATURES = {
    b"\x89PNG": _IMAGE,
    b"\xff\xd8\xff": _IMAGE,
    b"GIF87a": _IMAGE,
    b"GIF89a": _IMAGE,
    b"RIFF": _IMAGE,
    b"\xd0\xcf\x11\xe0": "an old workbook, or one with a password. Save it as .xlsx or CSV",
    b"\x1f\x8b": "a compressed file. Unpack it first",
    b"%PDF": "a PDF, not text. Give the .map, CSV or JSON file instead",
}


def read_bytes(file: object) -> bytes:
    """The content of a file, or enough of it to show that it is too long."""
    if not isinstance(file, str | os.PathLike):
        raise RiskError(f"Give the name of a file, not {quoted(file)}.")
    try:
        with Path(file).open("rb") as stream:
            return stream.read(limits.FILE_BYTES + 1)
    except FileNotFoundError:
        raise UnreadableError("There is no such file. Check its name and folder.") from None
    except OSError as error:
        raise UnreadableError(f"It cannot be read: {error.strerror}.") from None


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text of a file, with its lines ended by newlines."""
    check_length(len(data))
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise UnreadableError(f"This is {kind}.")
    if data.startswith(b"BM") and data[6:10] == bytes(4):
        raise UnreadableError(f"This is {_IMAGE}.")
    return tidy(text_of(data, encoding))


def tidy(text: str) -> str:
    """`text` without the marks that only an editor's habits put there."""
    check_length(len(text))
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\r\n", "\n")
    if "\0" in text:
        raise UnreadableError("This is not a text file. Give a .map, CSV or JSON file.")
    if not text.strip():
        raise UnreadableError("It is empty.")
    # Text copied from a chat keeps its code fence. Its lines stay, so that line numbers hold.
    return re.sub(r"(?m)^```\w*$", "", text.replace("\r\n", "\n").replace("\r", "\n"))


def check_length(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise UnreadableError(f"It is past the limit of {limits.FILE_BYTES // 2**20} MB.")
