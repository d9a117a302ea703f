"""The `risk` command."""

import gc
import os
import sys
from typing import TextIO


def main() -> None:
    # Our matrices are small: BLAS threads would cost more to start than they save.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Python makes a closed stream None. Its stand-in fails as any unwritable stream does.
    sys.stdout, sys.stderr = sys.stdout or _unwritable(), sys.stderr or _unwritable()
    # Loading makes many objects and little garbage, so looking for it often only slows the start.
    gc.set_threshold(100_000)
    try:
        from .app import run

        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = 130
    gc.freeze()  # Nor is there any point in a last look.
    sys.exit(status)


def _unwritable() -> TextIO:
    return open(os.open(os.devnull, os.O_RDONLY), "w")
