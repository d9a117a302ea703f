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
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from riskodds import (
    Game,
    Rules,
    Scenario,
    Turn,
    best_turn,
    load_scenario,
    save_scenario,
    turn_goals,
)
from riskodds import threats as threats_to
from timing import Row, seconds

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
_EXAMPLES = Path(__file__).parent.parent / "examples"
_COMPARED = [_EXAMPLES / "online-game.csv", _EXAMPLES / "position.csv", _POSITIONS / "01.csv"]
_KEYWORDS = {"eliminate": "eliminate", "continent": "continent", "break": "break_continent"}

sys.path.append(str(Path(__file__).parent.parent))
_reference = import_module("tests.turns.reference")


def play() -> Iterator[Row]:
    """Against the best possible play, which takes a few minutes to work out.

    That play chooses again after every roll, so no fixed list of orders can close the whole gap.
    """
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
        "2.25 points",
        f"{mean:.2f} points of {statistics.mean(bests):.1%}; {near} within 8",
        mean <= 2.25,
    )


def search() -> Iterator[Row]:
    """How good the search is, and how steady. None of it depends on the machine."""
    sweeps = []
    for row in _rows("sweeps/index.csv"):
        game = load_scenario(_POSITIONS / "sweeps" / row["file"])
        game = replace(game, game=Game(sets_traded=int(row["sets_traded"])))
        others = [name for name in game.position.players if name != "blue"]
        sweeps.append(best_turn(game, player="blue", eliminate=others).win)
    mean = statistics.mean(sweeps)
    yield Row("Turn: winning the game on eight boards", "78%", f"{mean:.1%}", mean >= 0.78)

    wins = [[turn(reinforce=new).win for new in range(6)] for turn in _twelve_turns()]
    mean = statistics.mean(some[0] for some in wins)
    yield Row("Turn: twelve whole boards, mean chance", "70.2%", f"{mean:.1%}", mean >= 0.702)
    fall = 100 * max(fewer - more for some in wins for fewer, more in pairwise(some))
    work = "Turn: the greatest fall there for one more army, from 0 to 5"
    yield Row(work, "1 point", f"{max(fall, 0):.2f} points", fall <= 1)

    for work, gaps in ("A goal's row", list(_rows_short())), ("A threat", list(_threats_short())):
        least, most = 100 * min(gaps), 100 * max(gaps)
        measured = f"{least:z.2f} to {most:.2f} points, of {len(gaps)}"
        yield Row(
            f"{work}, short of `turn`", "-0.1 to 2 points", measured, -0.1 <= least <= most <= 2
        )


def _rows(file: str) -> list[dict[str, str]]:
    return list(csv.DictReader((_POSITIONS / file).read_text().splitlines()))


def _twelve_turns() -> Iterator[partial[Turn]]:
    for row in _rows("goals.csv"):
        game, goal = load_scenario(_POSITIONS / row["file"]), {row["option"][2:]: row["goal"]}
        yield partial(best_turn, game, player=row["player"], **goal)  # type: ignore[arg-type]


def _rows_short() -> Iterator[float]:
    for game in map(load_scenario, _COMPARED):
        for row in turn_goals(game, player="blue").goals:
            goal = {"card": True} if row.kind == "card" else {_KEYWORDS[row.kind]: row.name}
            yield best_turn(game, player="blue", **goal).win - row.win


def _threats_short() -> Iterator[float]:
    """Of the kills and the breaks, with no set."""
    for game in map(load_scenario, _COMPARED):
        for threat in threats_to(game, player="blue").threats:
            if threat.kind != "take":
                income, goal = game.position.income(threat.opponent), _KEYWORDS[threat.kind]
                turn = partial(best_turn, game, player=threat.opponent, reinforce=income)
                yield turn(**{goal: threat.name}).win - threat.win_without_set  # type: ignore[arg-type]


def thousands() -> Iterator[Row]:
    stalemate = load_scenario(_POSITIONS / "stalemate.csv")
    held = {
        name: replace(one, armies=min(200 * one.armies, 5000)) if one.armies > 8 else one
        for name, one in stalemate.territories.items()
    }
    game = replace(stalemate, territories=held)
    yield command("Turn: a kill among stacks of thousands", 15, game, "turn", "--eliminate", "red")
    for question in "goals", "threats", "guard":
        yield command(f"{question.title()}: stacks of thousands", 15, game, question)


def turns() -> Iterator[Row]:
    capitals, large = load_scenario(_POSITIONS / "capitals.csv"), large_map()
    for dice, game in ("fair", capitals), ("balanced", replace(capitals, rules=_BLITZ)):
        yield command(f"Goals: six players, {dice}", 5, game, "goals")
        yield command(f"Goals: ten times the armies, {dice}", 15, tenfold(game), "goals")
    yield command("Turn: a kill on 255 territories", 15, large, "turn", "--eliminate", "red")
    yield command("Goals: 255 territories", 30, large, "goals")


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
