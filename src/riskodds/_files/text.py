"""Files as text: read however they were saved."""

import codecs
import os
import re
from pathlib import Path

from .._core import limits
from .._core.errors import RiskError, UnreadableError, quoted, warn

FilePath = str | os.PathLike[str]

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# A name or two is little to go on. With Windows-1250 among these, "Begoña" is read as "Begońa".
_GUESSES = {"cp1252": "Windows-1252", "cp1251": "Windows-1251", "cp932": "Shift-JIS"}
_BEYOND_ASCII = re.compile(r"[A-Za-z]{0,30}[^\x00-\x7f][^\s,;|]*")


def read_bytes(file: object) -> bytes:
    """Return the content of a file, or enough of it to show that it is too long."""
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
    """Return the text of a file, with its lines ended by newlines."""
    check_length(len(data))
    codec = _detected(data) if encoding is None else _named(encoding)
    try:
        text = data.decode(codec)
    except UnicodeError:
        raise UnreadableError(
            f"It is not {encoding or codec} text throughout, or is damaged or cut short. "
            "Check the encoding, or save it as UTF-8."
        ) from None
    if encoding is None and codec in _GUESSES and (word := _BEYOND_ASCII.search(text)):
        warn(
            f"It is not UTF-8, and was read as {_GUESSES[codec]}, as in {quoted(word[0])}. "
            "If that is wrong, save it as UTF-8, or name its encoding."
        )
    return tidy(text)


def _detected(data: bytes) -> str:
    import chardet

    found = chardet.detect(
        data,
        include_encodings=[*_UNICODE, *_GUESSES],
        max_bytes=limits.FILE_BYTES,
        compat_names=False,
    )
    if not found["encoding"]:
        raise UnreadableError(
            f"This is not a text file: it looks like {found['mime_type']}. "
            "Give a .map, CSV, JSON, .xlsx or .ods file. If it is text, name its encoding."
        )
    return found["encoding"]


def _named(encoding: str) -> str:
    try:
        "".encode(encoding)  # Codecs such as "zip" exist, but are not for text.
    except (LookupError, TypeError, ValueError):
        raise RiskError(
            f"There is no encoding called {quoted(encoding)}. "
            "Try UTF-8, Windows-1250, Windows-1251, Windows-1252, Shift-JIS or MacRoman."
        ) from None
    # What Windows calls Shift-JIS is its own, wider form of it.
    return "cp932" if codecs.lookup(encoding).name == "shift_jis" else encoding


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
