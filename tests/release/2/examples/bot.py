"""Whole games of Risk, between a bot that knows the odds and a greedy one.

Run it as `python examples/bot.py [GAMES]`. To try a player of your own, pass it to `wins`.
"""

import random
import sys
from collections.abc import Callable, Generator
from contextlib import suppress
from itertools import cycle, islice
from typing import NamedTuple

from riskodds import Position, Scenario, load_map, win_chance


class Place(NamedTuple):
    target: str
    armies: int


class Attack(NamedTuple):
    source: str
    target: str


class Fortify(NamedTuple):
    source: str
    target: str
    armies: int


# A player is given the position, its name and its new armies. It yields its moves one by one, and
# each `yield` gives back the position after that move, so it can see how the dice fell.
Moves = Generator[Place | Attack | Fortify, Position, None]
Player = Callable[[Position, str, int], Moves]

BOARD = load_map()
CONTINENT = {t.name: BOARD.continent(t.continent) for t in BOARD.territories}
MEMBERS = {c: [name for name in CONTINENT if CONTINENT[name] == c] for c in BOARD.continents}


def greedy(now: Position, me: str, armies: int) -> Moves:
    """Builds up its largest border stack, and attacks wherever it most outnumbers the enemy."""
    now = yield Place(max((source for source, _ in now.fronts(me)), key=now.armies), armies)
    while leads := {(s, t): now.armies(s) - 1 - now.armies(t) for s, t in now.attacks(me)}:
        best = max(leads, key=leads.__getitem__)
        if leads[best] <= 0:
            break
        now = yield Attack(*best)


def careful(now: Position, me: str, armies: int) -> Moves:
    """Weighs each attack's chance by its prize, and brings idle armies to the front."""

    def promise(attack: tuple[str, str], more: int = 0) -> float:
        source, target = attack
        chance = win_chance(now.armies(source) + more, now.armies(target))
        return (chance - 0.6) * prize(now, me, target)

    now = yield Place(max(now.fronts(me), key=lambda pair: promise(pair, armies))[0], armies)
    while good := [pair for pair in now.attacks(me) if promise(pair) > 0]:
        now = yield Attack(*max(good, key=promise))
    front = {source for source, _ in now.fronts(me)}
    if idle := [(s, t) for s, t in now.fortify_moves(me) if s not in front and t in front]:
        source, target = max(idle, key=lambda pair: (now.armies(pair[0]), now.armies(pair[1])))
        yield Fortify(source, target, now.armies(source) - 1)


def prize(now: Position, me: str, target: str) -> float:
    """A territory is worth more the nearer either side is to holding its continent."""
    continent = CONTINENT[target]
    owners = [now.owner(name) for name in MEMBERS[continent]]
    missing = len(owners) - owners.count(me)
    return 1 + continent.bonus / missing + continent.bonus * (len(set(owners)) == 1)


def deal(seats: list[str], rng: random.Random) -> Position:
    """The territories shared out at random, and each seat's 40 armies spread over its own."""
    names = rng.sample(list(CONTINENT), len(CONTINENT))
    held: dict[str, dict[str, str | int]] = {}
    for index, seat in enumerate(seats):
        own = names[index :: len(seats)]
        extra = rng.choices(own, k=40 - len(own))
        held |= {name: {"owner": seat, "armies": 1 + extra.count(name)} for name in own}
    return Scenario(held).position


def turn(now: Position, me: str, player: Player, rng: random.Random) -> Position:
    """Trade any set, make the player's moves on trust, and deal it a card if it conquered."""
    armies, before = now.new_armies(me), len(now.territories(me))
    if now.set_value(me):
        now = now.after_trading(me)
    moves = player(now, me, armies)
    with suppress(StopIteration):
        move = next(moves)
        while True:
            match move:
                case Place(target, count):
                    now = now.after_placing(me, {target: count})
                case Attack(source, target):
                    now = now.after_battle(source, target, now.battle(source, target).sample(rng))
                case Fortify(source, target, count):
                    now = now.after_fortifying(source, target, count)
            move = moves.send(now)
    if len(now.territories(me)) > before:
        now = now.after_drawing(me, rng.choice(["infantry", "cavalry", "artillery"]))
    return now


def play(seats: dict[str, Player], seed: int) -> str | None:
    """The seat that takes the whole board, or None if nobody has after 500 turns."""
    rng = random.Random(seed)
    now = deal(list(seats), rng)
    for me in islice(cycle(seats), 500):
        if me in now.players:
            now = turn(now, me, seats[me], rng)
        if now.players == (me,):
            return me
    return None


def wins(player: Player, rival: Player, games: int) -> tuple[int, int]:
    """How often `player` wins going first, and going second. Each deal is played both ways."""
    seeds = range(games // 2)
    first = sum(play({"red": player, "blue": rival}, seed) == "red" for seed in seeds)
    second = sum(play({"red": rival, "blue": player}, seed) == "blue" for seed in seeds)
    return first, second


if __name__ == "__main__":
    games = int(sys.argv[1]) // 2 * 2 if sys.argv[1:] else 200
    first, second = wins(careful, greedy, games)
    print(f"Careful won {first + second} of {games}: {first} going first, {second} going second.")
