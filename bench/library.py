"""Targets for the library and the command. No answer is cached, except where "warm" is said."""

import compileall
import math
import os
import random
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from baselines import c_table, icepool_chain
from riskodds import (
    Rules,
    Scenario,
    armies_needed,
    battle,
    best_plan,
    best_spread,
    campaign,
    load_map,
    mean_losses,
    path_chance,
    sample_battles,
    win_chance,
    win_table,
)
from riskodds._combat.engine.policy import _kept
from timing import Row, medians, seconds, within

_PEAK_MEMORY = """
import re, riskodds
riskodds.battle(853_400, 1_000_000)
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def engine() -> Iterator[Row]:
    # Nobody waits for these three. They are held at what they reach, less a third for noise.
    yield _against("icepool", icepool_chain(), 20, 10, times=45, runs=30)
    table = c_table()
    yield _against("the C table", table, 1_000, 1_000, times=1.7, runs=200)
    yield _against("the C table", table, 10_000, 10_000, times=110, runs=7)

    peaks: list[float] = []
    command = [sys.executable, "-c", _PEAK_MEMORY]
    name = "853,400 v 1,000,000"
    yield within(
        f"{name}, whole process",
        2,
        lambda: peaks.append(int(subprocess.check_output(command)) / 1024),
    )
    yield Row(f"{name}, peak memory", "200 MB", f"{max(peaks):.0f} MB", max(peaks) <= 200)
    large, tenth = medians(partial(battle, 853_400, 10**6), partial(battle, 85_340, 10**5), runs=7)
    yield Row(
        f"{name}, against a tenth the size",
        "30 times",
        f"{large / tenth:.1f} times",
        large <= 30 * tenth,
    )

    def dutch() -> None:
        _kept.cache_clear()  # The defender's choices are worked out afresh.
        battle(500, 500, rules=Rules(modifiers=["defender-chooses"]))

    yield within("500 v 500, `defender-chooses`", 1, dutch)
    never_wins = Rules(modifiers=["defend-all+5"])
    yield within("1,000,000 v 1", 2, partial(battle, 10**6, 1))
    yield within("2 v 1,000,000", 2, partial(battle, 2, 10**6))
    yield within(
        "1,000,000 v 1,000,000, dice that never win",
        2,
        partial(battle, 10**6, 10**6, rules=never_wins),
    )

    yield within("5,000 through 41 territories of 100", 0.3, partial(campaign, 5_000, [100] * 41))
    blitz = Rules(dice="balanced-3.3")
    yield within(
        "1,000 through 20 of 40, Balanced Blitz",
        1,
        partial(campaign, 1_000, [40] * 20, rules=blitz),
    )

    yield within("A 2,000 by 2,000 table", 0.3, partial(win_table, range(1, 2001), range(1, 2001)))
    yield within("`need` over 300 stages of 280", 3, partial(armies_needed, [280] * 300))


def bots() -> Iterator[Row]:
    """All are warm: each has been asked once before it is timed."""
    rng, blitz = np.random.default_rng(0), Rules(dice="balanced-3.3")
    large, small = rng.integers(1, 1001, (2, 10**6)), rng.integers(1, 101, (2, 10**6))
    pairs, near = large[:, :20_000].T.tolist(), small[:, :20_000].T.tolist()
    paths = rng.integers(1, 9, (200, 6)).tolist()
    marches = [(a, paths[i % len(paths)]) for i, (a, _) in enumerate(near)]

    def each(function: Any, asked: Any, **options: Any) -> Callable[[], object]:
        def work() -> object:
            return [function(a, d, **options) for a, d in asked]

        work()
        return work

    wins = each(win_chance, pairs)
    call = medians(wins, runs=7)[0] / len(pairs)
    yield Row("`win_chance`, up to 1,000 a side", "2 µs", seconds(call), call <= 2e-6)
    yield within("`win_chance`, a million pairs", 0.05, lambda: win_chance(*large))
    for name, most, work in (
        ("`mean_losses`, up to 1,000 a side", 5, each(mean_losses, pairs)),
        ("`mean_losses`, Balanced Blitz, up to 100", 5, each(mean_losses, near, rules=blitz)),
        ("`path_chance`, six stages", 20, each(path_chance, marches)),
        ("`path_chance`, six stages, Balanced Blitz", 20, each(path_chance, marches, rules=blitz)),
    ):
        ours, base = medians(work, wins, runs=20)
        measured = f"{ours / base:.1f} times ({seconds(ours / len(pairs))})"
        yield Row(f"{name}, against `win_chance`", f"{most} times", measured, ours <= most * base)
    for name, armies, rules in (
        ("up to 1,000 a side", large, Rules()),
        ("Balanced Blitz, up to 100", small, blitz),
    ):
        draw = partial(sample_battles, *armies, rng=rng, rules=rules)
        draw()
        yield within(f"A million samples, {name}", 0.5, draw)


def advice() -> Iterator[Row]:
    """Each plan is the slowest of three random positions, with 1 to 6 armies a territory."""
    names = [territory.name for territory in load_map().territories]

    def position(seed: int, stacks: dict[str, int], victims: int = 0) -> Scenario:
        rng = random.Random(seed)
        chosen = rng.sample([name for name in names if name not in stacks], victims)
        held = {
            n: {"owner": "victim" if n in chosen else "foe", "armies": rng.randint(1, 6)}
            for n in names
        }
        return Scenario(held | {name: {"owner": "me", "armies": n} for name, n in stacks.items()})

    def row(work: str, limit: int, stacks: dict[str, int], victims: int = 0, **goal: Any) -> Row:
        plans: list[Any] = []
        works = [
            partial(best_plan, position(seed, stacks, victims), player="me", **goal)
            for seed in range(3)
        ]
        taken = max(medians(lambda: plans.append(work()), runs=1)[0] for work in works)  # noqa: B023
        proven, must_prove = sum(plan.proven for plan in plans), "continent" in goal
        met = taken <= limit and all(plan.win > 0 and plan.proven >= must_prove for plan in plans)
        return Row(
            work,
            f"{limit} s{', proven' * must_prove}",
            f"{seconds(taken)}, {proven} of 3 proven",
            met,
        )

    now = position(0, {"Ukraine": 9, "Ural": 2, "Siberia": 2, "China": 2}).position
    steps = (
        partial(now.after_placing, "me", {"Ukraine": 3}),
        partial(now.after_battle, "Ukraine", "Scandinavia", (7, 0), move_in=4),
        partial(now.after_fortifying, "Ukraine", "China", 3),
    )
    step = max(medians(*steps, runs=2_000))
    yield Row("The slowest kind of step on a `Position`", "20 µs", seconds(step), step <= 20e-6)

    yield row("Plan: Asia with 60 armies", 2, {"Ukraine": 60}, continent="Asia")
    yield row(
        "Plan: Asia with three stacks of 20",
        2,
        dict.fromkeys(["Ukraine", "Alaska", "Indonesia"], 20),
        continent="Asia",
    )
    yield row(
        "Plan: eliminate 20 scattered territories",
        5,
        dict.fromkeys(["Brazil", "Ural", "Quebec"], 45),
        20,
        eliminate="victim",
    )
    yield row("Plan: take the other 41", 5, {"Brazil": 180}, eliminate="foe")
    proofs: list[bool] = []
    spread = partial(best_spread, 40, territories=5, against=500)
    timed = within("Defend: 40 on 5 against 500, proven", 2, lambda: proofs.append(spread().proven))
    yield timed._replace(met=timed.met and all(proofs))


def startup() -> Iterator[Row]:
    compileall.compile_dir(Path(__file__).parent.parent / "src", quiet=1)  # As installing does.
    launcher = Path(__file__).parent.parent / "risk"
    numpy = [sys.executable, "-c", "import numpy"]
    commands = {
        "`risk 20 10`, installed": [str(Path(sys.executable).with_name("risk")), "20", "10"],
        "`./risk 20 10`": [str(launcher), "20", "10"],
    }
    # The launcher's `python3` is to be the baseline's, and not a version manager's slow stand-in.
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    run = partial(subprocess.check_output, env=os.environ | {"PATH": path})
    works = (partial(run, command) for command in (numpy, *commands.values()))
    baseline, *times = medians(*works, runs=30)
    for name, taken in zip(commands, times, strict=True):
        measured = f"{taken / baseline:.2f} times ({seconds(taken)} to {seconds(baseline)})"
        # Beyond NumPy, the command loads Click and the engine. The launcher starts Python twice.
        most = 1.5 if "installed" in name else 2
        work, ratio = f"{name}, against importing NumPy", taken / baseline
        yield Row(work, f"{most} times", measured, ratio <= most)


def _against(
    name: str, baseline: Callable[[int, int], float], a: int, d: int, times: float, runs: int
) -> Row:
    if not math.isclose(baseline(a, d), battle(a, d).win, abs_tol=1e-10):
        raise SystemExit(f"{name} disagrees with us on {a} v {d}.")
    ours, theirs = medians(partial(battle, a, d), partial(baseline, a, d), runs=runs)
    measured = f"{theirs / ours:.3g} times ({seconds(ours)} to {seconds(theirs)})"
    return Row(
        f"{a:,} v {d:,}, against {name}", f"{times} times faster", measured, theirs >= times * ours
    )
