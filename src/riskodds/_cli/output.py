"""Writing to a terminal or a pipe."""

import io
import os
import shutil
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import TextIO

import click

from .._core.errors import noting
from .._core.progress import watching
from .._report.style import Style

_PLAINER = str.maketrans(dict(zip("▁▂▃▄▅▆▇█▒·\u2212", "_.-=+*%#x.-", strict=True)) | {"≥": ">="})
_PATIENCE = 0.5
_VIRTUAL_TERMINAL_PROCESSING = 4


def terminal_style(*, every_row: bool) -> Style:
    """Colour and grouping on a terminal; plain and complete in a pipe."""
    if not sys.stdout.isatty():
        return Style(every_row=True, lesser_rows=every_row)
    width = shutil.get_terminal_size().columns
    return Style(_wants_colour(sys.stdout), width, every_row=every_row, lesser_rows=every_row)


def write(text: str | Iterable[str], *, data: bool = False) -> None:
    """Write a line, whole or in pieces.

    Piped `data` is UTF-8, as a lost letter would change a name.
    """
    whole = data and not sys.stdout.isatty()
    try:
        for piece in chain([text] if isinstance(text, str) else text, "\n"):
            click.echo(
                piece.encode() if whole else _encodable(piece, sys.stdout), nl=False, color=True
            )
    except BrokenPipeError:  # The reader has gone, as `head` does.
        abandon(sys.stdout)
        sys.exit(141)


def tell(text: str) -> None:
    """Write a remark that is not part of the answer, and so is no loss if it cannot be written."""
    try:
        click.echo(_encodable(text, sys.stderr), err=True)
    except OSError:
        abandon(sys.stderr)


def abandon(stream: TextIO) -> None:
    """Drop what is still to be written, so that Python's last flush does not complain of it."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def tell_as_code(address: str) -> None:
    """Draw a QR code for a phone's camera. Half blocks make its cells square."""
    import segno

    drawn = io.StringIO()
    segno.make_qr(address).terminal(drawn, compact=True, border=2)
    lines = drawn.getvalue().splitlines()
    if _wants_colour(sys.stderr):  # The blocks are its light cells, whatever the terminal's theme.
        lines = [click.style(line, fg="bright_white", bg="black") for line in lines]
    if _encodable("\u2580", sys.stderr) == "\u2580":
        tell("\n".join(lines))


def complain(message: str, label: str = "Error:", colour: str = "red") -> None:
    painted = click.style(label, fg=colour, bold=True) if _wants_colour(sys.stderr) else label
    tell(f"{painted} {message}")


@contextmanager
def warning() -> Iterator[Iterable[str]]:
    """The warnings given inside, which are told at the end, where they are seen.

    They are told after a failure too, since a warning often names its real cause.
    """
    with noting() as noted:
        try:
            yield noted.values()
        finally:
            for message in noted.values():
                complain(message, "Warning:", "yellow")


@contextmanager
def progress() -> Iterator[None]:
    """A spinner and a clock on a terminal, once the work has gone on long enough to notice."""
    if not sys.stderr.isatty():
        yield
        return
    done, doing = threading.Event(), ["Working it out"]
    spinner = threading.Thread(target=_spin, args=(done, doing), daemon=True)
    spinner.start()
    try:
        with watching(doing.append):
            yield
    finally:
        done.set()
        spinner.join()


def _spin(done: threading.Event, doing: list[str]) -> None:
    if done.wait(_PATIENCE):
        return
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

    columns = SpinnerColumn("line"), "{task.description}", TimeElapsedColumn()
    with Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(doing[-1], total=None)
        while not done.wait(0.1):
            bar.update(task, description=doing[-1])


def _wants_colour(stream: TextIO) -> bool:
    is_unwanted = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return stream.isatty() and not is_unwanted and _takes_colour(stream)


def _takes_colour(terminal: TextIO) -> bool:
    """Windows' old console prints colour codes as text, unless it agrees to read them."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt
        from ctypes import wintypes

        kernel, mode = ctypes.windll.kernel32, wintypes.DWORD()
        handle = wintypes.HANDLE(msvcrt.get_osfhandle(terminal.fileno()))
        return bool(
            kernel.GetConsoleMode(handle, ctypes.byref(mode))
            and kernel.SetConsoleMode(handle, mode.value | _VIRTUAL_TERMINAL_PROCESSING)
        )
    return True


def _encodable(text: str, stream: TextIO) -> str:
    encoding = stream.encoding or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        return text.translate(_PLAINER).encode(encoding, "replace").decode(encoding)
    return text
