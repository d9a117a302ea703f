"""Which lists of strikes make sense, and what can be left out of one."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise

from .plays import ALL, FEWEST, Manner, Play, Strike
from .task import Task

_SPARE = Manner.SPARE


def scheduled(task: Task, strikes: Iterable[Strike]) -> list[Strike]:
    """Each strike after one that can win its source. Those that none can are left out."""
    held, done = set(task.front.stacks), list[Strike]()
    waiting: dict[int, list[Strike]] = {}
    pending = list(strikes)[::-1]
    while pending:
        strike = pending.pop()
        source, target, manner, _ = strike
        if source not in held:
            waiting.setdefault(source, []).append(strike)
            continue
        done.append(strike)
        if manner is not _SPARE:
            held.add(target)
        # Those who go on from a target wait for its fallbacks too.
        if target in waiting and target in held and not (pending and pending[-1].target == target):
            pending += waiting.pop(target)[::-1]
    return done


def tidied(task: Task, strikes: list[Strike]) -> tuple[Strike, ...]:
    """Scheduled strikes less those that serve nothing, and with no move that wastes armies."""
    kept: list[Strike] = []
    sources, attacked = set[int](), set[int]()
    for strike in reversed(_unrepeated(strikes)):
        source, target, manner, move = strike
        if manner is _SPARE:
            if target not in attacked or not task.front.enemies[target]:
                continue
        elif target in sources or target in task.goal:
            attacked.add(target)
        else:
            continue
        if manner is _SPARE or source not in sources:
            move = ALL
        elif target not in sources:
            move = FEWEST
        kept.append(strike if move is strike.move else Strike(source, target, manner, move))
        sources.add(source)
    return tuple(reversed(kept))


def missing(task: Task, strikes: Iterable[Strike]) -> list[int]:
    """The targets that still need a strike, if the play is to have any chance."""
    aimed = {strike.target for strike in strikes if strike.manner is not _SPARE}
    lacking = [at for at in task.targets if at not in aimed]
    return [] if task.any_one and len(lacking) < len(task.targets) else lacking


def completed(task: Task, play: Play, strikes: Iterable[Strike]) -> Play | None:
    """The play with these strikes, tidied, if they can meet the goal."""
    kept = tidied(task, scheduled(task, strikes))
    return None if missing(task, kept) else placed_on(play, kept)


def placed_on(play: Play, strikes: tuple[Strike, ...]) -> Play:
    """New armies on a stack that no longer attacks go to the first that does."""
    if not play.placed:
        return Play((), strikes)
    sources, placed = {strike.source for strike in strikes}, dict[int, int]()
    for stack, new in play.placed:
        at = stack if stack in sources else strikes[0].source
        placed[at] = placed.get(at, 0) + new
    return Play(tuple(sorted(placed.items())), strikes)


def fitted(task: Task, play: Play) -> Iterator[Play]:
    """A play from a kindred task, with this one's new armies placed in a few likely ways."""
    front = task.front
    strikes = [s for s in play.strikes if s.target in front.enemies]
    if not (bare := completed(task, Play((), ()), strikes)):
        return
    stacks = [strike.source for strike in bare.strikes if strike.source in front.stacks]
    before = {at: new for at, new in play.placed if at in stacks}
    is_same = sum(before.values()) == front.new
    for shares in [before] if is_same else [before, {stacks[0]: 1}, dict.fromkeys(stacks, 1)]:
        if shares or not front.new:
            total = sum(shares.values())
            ends = [0, *(round(some * front.new / total) for some in accumulate(shares.values()))]
            placed = zip(shares, (b - a for a, b in pairwise(ends)), strict=True)
            yield bare._replace(placed=tuple(sorted(item for item in placed if item[1])))


def shorter(task: Task, play: Play) -> Iterator[Play]:
    """The play without each of its helpers, and whatever served only that."""
    strikes = play.strikes
    for index in reversed(range(len(strikes))):
        if less := completed(task, play, strikes[:index] + strikes[index + 1 :]):
            yield less


def _unrepeated(strikes: list[Strike]) -> list[Strike]:
    """A stack attacks a target again only if it may have been won or refilled since."""
    kept: list[Strike] = []
    tried: dict[int, list[tuple[int, bool]]] = {}
    for strike in strikes:
        source, target, manner, _ = strike
        before = tried.setdefault(source, [])
        if (target, False) not in before and (target, manner is _SPARE) not in before:
            before.append((target, manner is _SPARE))
            kept.append(strike)
            if manner is not _SPARE:
                tried.pop(target, None)
    return kept
