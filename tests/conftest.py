import gc
import os
import signal
from pathlib import Path
from typing import NamedTuple

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import HealthCheck, settings

from riskodds._cli.app import run

# A run in the background ignores Ctrl-C, and so would the commands that tests stop with it.
signal.signal(signal.SIGINT, signal.default_int_handler)

RUNS_ALL = "RISK_ALL_TESTS" in os.environ
long_test = pytest.mark.skipif(not RUNS_ALL, reason="a long test, which scripts/test --all runs")


def seeds(always, in_all):
    """Return the seeds for a long test's cases. Those after the first few need --all."""
    return [*range(always), *(pytest.param(n, marks=long_test) for n in range(always, in_all))]


# Seeded and quick by default. EXAMPLES=2000 scripts/test searches wider, and at random.
settings.register_profile(
    "riskodds",
    derandomize="EXAMPLES" not in os.environ,
    max_examples=int(os.environ.get("EXAMPLES", 40 if RUNS_ALL else 12)),
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("riskodds")

ROOT = Path(__file__).parent.parent


def pytest_collection_modifyitems(items):
    """A test in a browser takes seconds, so it counts as long unless it is marked `smoke`."""
    for item in items:
        if "browser" in item.fixturenames and not item.get_closest_marker("smoke"):
            item.add_marker(long_test)


def pytest_collection_finish():
    """The tests and their imports live to the end, so no search for garbage need see them."""
    gc.freeze()
    gc.set_threshold(20_000)


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def risk(capsys, monkeypatch):
    """Runs the command in this process, from the project's root."""
    import shlex

    monkeypatch.chdir(ROOT)

    def command(line, *more):
        status = run([*shlex.split(line), *map(str, more)])
        return Ran(status, *capsys.readouterr())

    return command
