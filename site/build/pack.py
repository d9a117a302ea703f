"""Compiles and zips Python for the browser. It runs in Pyodide, whose bytecode it must write.

What is left out is listed, and not traced, so that no route loses a module that it imports late.
The tests ask every route, and open every kind of file, on what remains.
"""

import gzip
import importlib.util
import io
import json
import marshal
import re
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

_WORK = Path("/work")
_UNUSED_STANDARD = """
    _pyrepl _pydatetime _pydecimal _pyio aifc argparse bdb cProfile cmd compileall
    configparser curses dbm doctest email ftplib getopt gettext graphlib http imaplib mailbox
    modulefinder multiprocessing netrc optparse pdb pickletools plistlib poplib profile pstats pty
    py_compile pyclbr pydoc pydoc_data rlcompleter sched shelve smtplib socketserver sqlite3
    symtable tabnanny tarfile timeit tomllib trace tracemalloc tty turtle unittest venv wave wsgiref
    xmlrpc zipapp
"""
_UNUSED = re.compile(
    rf"({'|'.join(_UNUSED_STANDARD.split())})[/.]"
    r"|numpy/(_pyinstaller|_core/(include|lib)|ctypeslib|distutils|doc|f2py|fft|polynomial|random|testing)/"
    r"|asyncio/windows_|concurrent/futures/process|logging/(config|handlers)|xml/(dom|sax)/"
    r"|importlib/metadata/|urllib/(request|robotparser)|pydantic/(color|networks)\."
    r"|numpy/(lib/recfunctions|ma/mrecords|ma/testutils)"
    r"|numpy/(conftest|core/|linalg/lapack_lite|_core/_simd)|ctypes/|html/"
    r"|pydantic/(v1/|experimental/|mypy\.py)|chardet/cli|.*/tests/|.*_tests\..*\.so|.*\.(dist-info/|pyi|pxd|yaml)"
)
_STAND_INS = {
    "numpy/_core/_add_newdocs.py": b"",
    "numpy/_core/_add_newdocs_scalars.py": b"",
    "pydantic/plugin/_loader.py": b"get_plugins = tuple",
}
"""These are always imported, and slowly, but only add docstrings or look for plugins."""
_NATIVE = ("numpy/", "pydantic_core/")
"""These hold compiled code, which cannot be imported from a zip, so they are unpacked."""

Files = Iterable[tuple[str, bytes]]


def files_in(folder: Path) -> Iterator[tuple[str, bytes]]:
    for file in sorted(folder.rglob("*")):
        name = file.relative_to(folder).as_posix()
        if not _UNUSED.match(name) and file.is_file():
            yield name, _STAND_INS[name] if name in _STAND_INS else file.read_bytes()


def compiled(files: Files) -> Iterator[tuple[str, bytes]]:
    for path, data in files:
        if path.endswith(".py"):
            code = compile(data, path, "exec", dont_inherit=True, optimize=2)
            yield f"{path}c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        else:
            yield path, data


def zipped(files: Files) -> bytes:
    """Return a zip that Python can import from. It is not compressed, since its pack will be."""
    with zipfile.ZipFile(written := io.BytesIO(), "w") as archive:
        for path, data in compiled(files):
            # With no dates in it, the same source gives the same site.
            archive.writestr(zipfile.ZipInfo(path), data)
    return written.getvalue()


def listed(files: Files) -> bytes:
    """Return a line of JSON with each file's size, and then the files, for worker.js to unpack."""
    contents = dict(compiled(files))
    sizes = {path: len(data) for path, data in contents.items()}
    return b"".join([json.dumps(sizes).encode(), b"\n", *contents.values()])


def pack(name: str, archive: bytes) -> None:
    """Compressed whole, it is smaller, and the browser inflates it faster than Python would."""
    (_WORK / "out" / f"{name}.pack").write_bytes(gzip.compress(archive, 9, mtime=0))


pack("riskodds", zipped(files_in(_WORK / "own")))
if (_WORK / "others").exists():
    standard = zipfile.ZipFile(_WORK / "package/python_stdlib.zip")
    used = ((name, standard.read(name)) for name in standard.namelist() if not _UNUSED.match(name))
    pack("standard", zipped(used))
    others = [*files_in(_WORK / "others")]
    pack("native", listed(file for file in others if file[0].startswith(_NATIVE)))
    pack("pure", zipped(file for file in others if not file[0].startswith(_NATIVE)))
