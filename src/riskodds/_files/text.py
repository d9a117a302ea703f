"""Files as text: read however they were saved, and written whole or not at all."""

import codecs
import os
import re
import secrets
import shutil
from pathlib import Path

from .._core import limits
from .._core.errors import RiskError, UnreadableError, quoted

FilePath = str | os.PathLike[str]

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_IMAGE = "an image, not text. Give the .map, CSV or JSON file instead"
_WORKBOOK = "a workbook or an archive, not text. Save the sheet as CSV, and give that"
_SIGNATURES = {
    b"\x89PNG": _IMAGE,
    b"\xff\xd8\xff": _IMAGE,
    b"GIF87a": _IMAGE,
    b"GIF89a": _IMAGE,
    b"RIFF": _IMAGE,
    b"PK\x03\x04": _WORKBOOK,
    b"\xd0\xcf\x11\xe0": _WORKBOOK,
    b"\x1f\x8b": "a compressed file. Unpack it first",
    b"%PDF": "a PDF, not text. Give the .map, CSV or JSON file instead",
}


def read_text(file: FilePath) -> str:
    """The text of a file, with its lines ended by newlines."""
    if not isinstance(file, str | os.PathLike):
        raise RiskError(f"Give the name of a file, not {quoted(file)}.")
    try:
        with Path(file).open("rb") as stream:
            return decode(stream.read(limits.FILE_BYTES + 1))
    except FileNotFoundError:
        raise UnreadableError("There is no such file. Check its name and folder.") from None
    except OSError as error:
        raise UnreadableError(f"It cannot be read: {error.strerror}.") from None


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or the Western Windows encoding."""
    check_length(len(data))
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise UnreadableError(f"This is {kind}.")
    if data.startswith(b"BM") and data[6:10] == bytes(4):
        raise UnreadableError(f"This is {_IMAGE}.")
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    # Unmarked UTF-16 gives itself away: in Latin text, every other byte is zero.
    for half, name in (data[1:200:2], "utf-16-le"), (data[:200:2], "utf-16-be"):
        if not encoding and half.count(0) > len(half) / 2:
            encoding = name
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise UnreadableError(f"Its {encoding.upper()} text is damaged or cut short.") from None
        text = data.decode("cp1252", errors="replace")
    return tidy(text)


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


def write_whole(file: FilePath, data: bytes) -> None:
    """Write beside the file and then swap, so that a failure leaves the old one as it was."""
    target = Path(os.path.realpath(file))
    draft = target.parent / f".{secrets.token_hex(6)}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise RiskError(f"{file} is a folder or a device, not a file to write.")
        try:
            with draft.open("xb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise RiskError(f"{file} cannot be written: {error.strerror}.") from None
