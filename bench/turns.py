"""Targets for whole turns. The boards in positions/ are made up."""

import csv
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from importlib import import_module
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

from riskodds import Rules, Scenario, best_plan, best_turn, load_scenario, save_scenario
from timing import Row, medians, seconds

_POSITIONS = Path(__file__).parent / "positions"
_BLITZ = Rules(dice="balanced-3.3")
_WATCHED = """
import re, sys
from riskodds._cli import main
try:
    main()
finally:
    print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1], file=sys.stderr)
"""

sys.path.append(str(Path(__file__).parent.parent))
_reference = import_module("tests.turns.reference")


def play() -> Iterator[Row]:
    """Against the best possible play, which takes a few minutes to work out."""
    bests, gaps = [], []
    for seed in range(100):
        game = _reference.small_position(random.Random(seed))
        bests.append(_reference.best_possible(game, "me", game.position.territories("foe")))
        gaps.append(
            100 * (bests[-1] - best_turn(game, player="me", eliminate="foe", reinforce=0).win)
        )
    mean, near = statistics.mean(gaps), sum(gap <= 8 for gap in gaps)
    yield Row(
        "Turn: 100 small positions, short of the best possible play",
        "2 points; 95 within 8",
        f"{mean:.2f} points of {statistics.mean(bests):.1%}; {near} within 8",
        mean <= 2 and near >= 95,
    )


def turns() -> Iterator[Row]:
    wins, plans, times = [], [], []
    for row in csv.DictReader((_POSITIONS / "goals.csv").read_text().splitlines()):
        game, goal = load_scenario(_POSITIONS / row["file"]), {row["option"][2:]: row["goal"]}
        turn = partial(best_turn, game, player=row["player"], reinforce=0, **goal)  # type: ignore[arg-type]
        times += medians(turn, runs=3)
        wins.append(turn().win)
        plans.append(best_plan(game, player=row["player"], reinforce=0, **goal).win)
    mean, below = statistics.mean(wins), sum(map(float.__lt__, wins, plans))
    yield Row(
        "Turn: twelve whole boards, mean chance",
        "63%, none below `plan`",
        f"{mean:.1%} to `plan`'s {statistics.mean(plans):.1%}, {below} below",
        mean >= 0.63 and not below,
    )
    measured = f"{seconds(max(times))} (mean {seconds(statistics.mean(times))})"
    yield Row("Turn: the slowest of those", "2 s", measured, max(times) <= 2)

    capitals, large = load_scenario(_POSITIONS / "capitals.csv"), large_map()
    for dice, game in ("fair", capitals), ("balanced", replace(capitals, rules=_BLITZ)):
        yield command(f"Goals: six players, {dice}", 5, game, "goals")
        yield command(f"Goals: ten times the armies, {dice}", 15, tenfold(game), "goals")
    yield command("Turn: a kill on 255 territories", 15, large, "turn", "--eliminate", "red")
    yield command("Goals: 255 territories", 30, large, "goals")
    dense = dense_map()
    for question in "plan", "turn":
        work = f"{question.title()}: a kill on 500 territories that all border each other"
        yield command(work, 15, dense, question, "--eliminate", "red")


def threats() -> Iterator[Row]:
    capitals, large = load_scenario(_POSITIONS / "capitals.csv"), large_map()
    held = replace(capitals, cards=dict.fromkeys(capitals.position.players, 3))
    for dice, game in ("fair", held), ("balanced", replace(held, rules=_BLITZ)):
        yield command(f"Threats: six players with three cards each, {dice}", 10, game, "threats")
        yield command(f"Guard: a continent there, {dice}", 15, game, "guard", "--continent", "SA")
        yield command(f"Guard: a life there, {dice}", 15, game, "guard")
    held = replace(large, cards=dict.fromkeys(large.position.players, 3))
    own = large.position.continents("blue")[0]
    yield command("Threats: 255 territories", 30, held, "threats")
    yield command("Guard: a continent there", 30, held, "guard", "--continent", own)
    yield command("Guard: a life there", 30, held, "guard")


def command(work: str, limit: float, game: Scenario, *args: str) -> Row:
    """The time and peak memory of the whole process, asked for blue."""
    with TemporaryDirectory() as folder:
        save_scenario(game, file := Path(folder, "game.json"))
        line = [sys.executable, "-c", _WATCHED, *args, str(file), "--player", "blue"]
        began = time.perf_counter()
        ran = subprocess.run(line, capture_output=True, text=True, check=True)
        taken, peak = time.perf_counter() - began, int(ran.stderr.split()[-1]) / 1024
    met = taken <= limit and peak <= 500
    return Row(work, f"{limit} s, 500 MB", f"{seconds(taken)}, {peak:.0f} MB", met)


def tenfold(game: Scenario) -> Scenario:
    held = {name: replace(one, armies=10 * one.armies) for name, one in game.territories.items()}
    return replace(game, territories=held)


def dense_map() -> Scenario:
    rng, names = random.Random(0), [f"T{number}" for number in range(500)]
    owners = ["red"] * 3 + rng.choices(["blue", "green", "gray"], k=497)
    held = {
        name: {"owner": owner, "armies": rng.randint(1, 15)}
        for name, owner in zip(names, owners, strict=True)
    }
    return Scenario(held, map=_reference.map_of(held, combinations(names, 2)))


def large_map() -> Scenario:
    """15 by 17 territories in 30 continents, among six players who each hold a few patches."""
    rng, cells = random.Random(0), [(x, y) for x in range(15) for y in range(17)]
    names = {cell: f"T{cell[0]}-{cell[1]}" for cell in cells}
    links = [
        (names[x, y], names[other])
        for x, y in cells
        for other in ((x + 1, y), (x, y + 1), (x + 1, y + 1))[: rng.choice((2, 2, 3))]
        if other in names
    ]
    lands = {name: f"Land {x // 3}-{y // 3}" for (x, y), name in names.items()}
    players = ["blue", "green", "gray", "yellow", "purple"] * 4
    homes = [*zip(rng.sample(cells, 20), players, strict=True), ((7, 8), "red"), ((4, 7), "blue")]
    held = {
        name: {
            "owner": min(homes, key=lambda home: abs(home[0][0] - x) + abs(home[0][1] - y))[1],
            "armies": rng.choice((1, 1, 1, 2, 2, 3, 4, 6, 9, 15)),
        }
        for (x, y), name in names.items()
    }
    return Scenario(held, map=_reference.map_of(held, links, lands.get))
