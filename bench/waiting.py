"""How long a player waits for each question about a turn, on boards of every kind.

The library is timed on all the boards. Each other door adds a cost of its own to the library's, so
it is timed on a sample of them.
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from riskodds import best_guard, best_turn, scenario_link, threats, turn_goals
from riskodds._advice.analysis.analysis import forget_analyses
from riskodds.play import State
from server import running_server, time_to_answer
from timing import Row, seconds
from varied_boards import BOARDS, is_classic, varied_board

QUESTIONS = ("turn", "goals", "threats", "guard")
SAMPLE = range(0, 80, 13)
"""Seven classic boards, of every kind and of several sizes of table."""
_MEDIAN, _SLOWEST = 1.5, 5

Times = dict[str, float]
"""The seconds that each question takes on one board."""


def waiting() -> Iterator[Row]:
    boards = [varied_board(number) for number in range(BOARDS)]
    times = [_in_the_library(board) for board in boards]
    classic = [taken for number, taken in enumerate(times) if is_classic(number)]
    others = [taken for number, taken in enumerate(times) if not is_classic(number)]
    for question in QUESTIONS:
        yield _row(f"`{question}`, 80 classic boards", [taken[question] for taken in classic])
    for question in QUESTIONS:
        yield _row(f"`{question}`, 20 on other maps", [taken[question] for taken in others], 2)

    sample = [boards[number] for number in SAMPLE]
    in_the_library = sum(sum(times[number].values()) for number in SAMPLE)
    yield _extra("The command", sample, _by_command, in_the_library)
    with running_server() as (host, _):
        yield _extra("The server", sample, partial(_by_server, host), in_the_library)


def _in_the_library(board: State) -> Times:
    """Return the times. `turn` does all the work of `goals`, and so is timed on from there."""

    def timed(question: Callable[..., object]) -> float:
        began = time.perf_counter()
        question(board, player=board.player)
        return time.perf_counter() - began

    forget_analyses()
    for_goals = timed(turn_goals)
    return {
        "goals": for_goals,
        "turn": for_goals + timed(best_turn),
        "threats": timed(threats),
        "guard": timed(best_guard),
    }


def _row(work: str, times: Sequence[float], allowance: float = 1) -> Row:
    median, slowest = statistics.median(times), max(times)
    most_for_median, most = allowance * _MEDIAN, allowance * _SLOWEST
    target = f"median {seconds(most_for_median)}, slowest {seconds(most)}"
    measured = f"{seconds(median)}, {seconds(slowest)} ({slowest / median:.1f} times the median)"
    return Row(work, target, measured, median <= most_for_median and slowest <= most)


def _extra(
    door: str, boards: Sequence[State], timed: Callable[[str, State], float], in_the_library: float
) -> Row:
    """Return a row for what a door adds to the library's time, for each question."""
    # The boards take turns, so that no answer comes from the analysis of the question before.
    times = [timed(question, board) for question in QUESTIONS for board in boards]
    extra = (sum(times) - in_the_library) / len(times)
    return Row(
        f"{door}, beyond the library's time", "750 ms", f"{1000 * extra:.0f} ms", extra <= 0.75
    )


def _by_command(question: str, board: State) -> float:
    line = [sys.executable, "-m", "riskodds", question, scenario_link(board)]
    began = time.perf_counter()
    subprocess.run([*line, "--player", board.player], capture_output=True, check=True)
    return time.perf_counter() - began


def _by_server(host: str, question: str, board: State) -> float:
    body = {"scenario": scenario_link(board), "player": board.player}
    return time_to_answer(host, (f"/api/v1/{question}", body))
