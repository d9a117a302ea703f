"""Writing a file whole or not at all, and keeping what it held."""

import os
import secrets
import shutil
from itertools import count
from pathlib import Path

from .._core.errors import RiskError
from .text import FilePath


def write_whole(file: FilePath, data: bytes, *, keep: bool = False) -> Path | None:
    """Write beside the file and then swap, so that a failure leaves the old one as it was.

    With `keep`, content that would be lost is copied first, and the copy is returned.
    """
    target = Path(os.path.realpath(file))
    draft = target.parent / f".{secrets.token_hex(6)}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise RiskError(f"{file} is a folder or a device, not a file to write.")
        # A swap needs no right to the file itself, and the superuser needs none at all.
        if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
            raise RiskError(f"{file} is read-only. Choose another name, or allow writing to it.")
        try:
            with draft.open("xb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            kept = _keep(target, data) if keep and target.exists() else None
            draft.replace(target)
            return kept
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise RiskError(f"{file} cannot be written: {error.strerror}.") from None


def _keep(file: Path, data: bytes) -> Path | None:
    """Save a copy beside `file` and return its path, unless writing `data` would lose nothing."""
    if (old := file.read_bytes()) in (data, b""):
        return None
    copies = (file.with_stem(f"{file.stem}.old-{number}") for number in count(1))
    copy = next(
        copy
        for copy in copies
        if not os.path.lexists(copy) or (copy.is_file() and copy.read_bytes() == old)
    )
    if not copy.exists():
        copy.touch(file.stat().st_mode, exist_ok=False)
        write_whole(copy, old)
    return copy
