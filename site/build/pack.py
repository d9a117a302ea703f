"""Compiles and zips Python for the browser. It runs in Pyodide, whose bytecode it must write.

What is left out is listed, and not traced, so that no route loses a module that it imports late.
The tests ask every route, and open every kind of file, on what remains.
"""

import gzip
import importlib.util
import io
import marshal
import re
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

_WORK = Path("/work")
_UNUSED_STANDARD = """
    _pyrepl _pydatetime _pydecimal _pyio aifc argparse bdb cProfile cmd compileall
    configparser curses dbm doctest ftplib getopt gettext graphlib http imaplib mailbox modulefinder
    multiprocessing netrc optparse pdb pickletools plistlib poplib profile pstats pty py_compile
    pyclbr pydoc pydoc_data rlcompleter sched shelve smtplib socketserver sqlite3 symtable tabnanny
    tarfile timeit tomllib trace tracemalloc tty turtle unittest venv wave wsgiref xmlrpc zipapp
"""
_UNUSED = re.compile(
    rf"({'|'.join(_UNUSED_STANDARD.split())})[/.]"
    r"|numpy/(_pyinstaller|_core/(include|lib)|ctypeslib|distutils|doc|f2py|fft|polynomial|random|testing)/"
    r"|asyncio/windows_|concurrent/futures/process|logging/(config|handlers)|xml/(dom|sax)/"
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


def zipped(files: Files, method: int) -> bytes:
    with zipfile.ZipFile(written := io.BytesIO(), "w") as archive:
        for path, data in files:
            if path.endswith(".py"):
                code = compile(data, path, "exec", dont_inherit=True, optimize=2)
                path, data = (
                    f"{path}c",
                    importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code),
                )
            # With no dates in it, the same source gives the same site.
            archive.writestr(zipfile.ZipInfo(path), data, method, 9)
    return written.getvalue()


def pack(name: str, files: Files) -> None:
    """Compressed whole, it is smaller, and the browser inflates it faster than Python would."""
    whole = gzip.compress(zipped(files, zipfile.ZIP_STORED), 9, mtime=0)
    (_WORK / "out" / f"{name}.pack").write_bytes(whole)


pack("riskodds", files_in(_WORK / "own"))
if (_WORK / "others").exists():
    standard = zipfile.ZipFile(_WORK / "package/python_stdlib.zip")
    used = ((name, standard.read(name)) for name in standard.namelist() if not _UNUSED.match(name))
    # Pyodide fetches this one itself.
    (_WORK / "out" / "python_stdlib.zip").write_bytes(zipped(used, zipfile.ZIP_DEFLATED))
    others = [*files_in(_WORK / "others")]
    pack("native", (file for file in others if file[0].startswith(_NATIVE)))
    pack("pure", (file for file in others if not file[0].startswith(_NATIVE)))
