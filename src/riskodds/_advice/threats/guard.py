"""The placing and the fortifying move that best protect a continent, or a player's life."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from ..._board.goals import Goal
from ..._board.position import Position
from ..._board.territories import continents_of, vacant
from ..._board.winning import refuse_if_won, unusual_way_to_win
from ..._core.errors import RiskError
from ..._core.names import listing
from ..._core.progress import report
from ..._core.result import OPTIONAL, Record, Result, context
from ..._game.moves import Fortify
from ..._game.reinforcements import Reinforcements, reinforcement_choices
from ..._scenario.scenario import Situation
from ..._search.layouts import Layout
from ..openings import TurnOpening, checked_effort, openings_of, trading_most
from ..orders import fortify_of, placing_by_name
from .guard_search import SLIGHT, GuardSearch
from .threat_search import ThreatSearch
from .threats import IN_REACH, gravest, threat_of

SMALL_GAIN = 0.01
"""To lower a threat by less than this is not worth risking a bonus, a capital or a life."""
_NOTABLE_RISE = 0.02
"""A rise in another threat that is worth telling."""


@dataclass(frozen=True)
class Opening(Record):
    """Another threat that a guard's move makes worse: the greatest chance, and whose it is.

    The move gives that opponent an opening. It has nothing to do with how a turn opens.
    """

    opponent: str
    kind: str
    name: str
    before: float
    after: float


@dataclass(frozen=True, kw_only=True)
class Guard(Result):
    """Where to `reinforce` and `fortify`, with the greatest threat `before` and `after`.

    The threat's `kind` is to "break" the `continent`, to "win" or to "eliminate" the player.
    `opponent` poses it afterwards. `opens` lists the other threats that the move makes worse.
    So many `sets` are traded first, and `move_in` is as in a `Turn`.
    """

    player: str
    kind: str
    continent: str | None
    before: float
    after: float
    reinforce: Mapping[str, int]
    sets: int
    move_in: int | None = field(default=None, metadata=OPTIONAL)
    fortify: Fortify | None
    opponent: str | None
    opens: tuple[Opening, ...]
    win_by: str | None = field(default=None, metadata=OPTIONAL)
    empty: tuple[str, ...]
    position: Position = context()
    reinforcements: Reinforcements = context()


def best_guard(
    scenario: Situation,
    *,
    player: str,
    continent: str | None = None,
    reinforce: int | None = None,
    effort: float = 1,
) -> Guard:
    """The placing and the one fortifying move found to best protect `continent`, with no attack.

    With no continent, they guard against an opponent's win if one is in reach, unless the player's
    life is in more danger. Otherwise they protect that life. The figures are those of `threats`.
    The sets that the player is sure of are traded, so the opponents' may be worth more afterwards.
    `reinforce` replaces the new armies, and trades only what must be. A player who is already safe
    is given no move.
    """
    openings, effort = openings_of(scenario, player, reinforce), checked_effort(effort)
    if reinforce is None:
        openings = trading_most(openings)
    else:
        openings = [_with_fewest_sets(opening, reinforce) for opening in openings]
    position, player = openings[0].state.position, openings[0].state.player
    refuse_if_won(position)
    if continent is None:
        goal = _gravest_goal(ThreatSearch(position, player, effort))
    else:
        goal = _goal_of_breaking(position, player, continent)
    guards = (_guard_from(opening, goal, effort) for opening in openings)
    return min(guards, key=lambda guard: guard.after)


def _guard_from(opening: TurnOpening, goal: Goal, effort: float) -> Guard:
    """Return the guard against the opponents' `goal`, from one way of opening the turn.

    It searches for the safest placing and fortifying move, and gives the threat before and after,
    as `risk guard` shows them. A player who is all but safe already is told to do nothing.
    """
    position = opening.state.position
    search = GuardSearch(opening, goal, effort)
    before = after = search.threats_in(position)
    if before.worst_chance(goal) < SLIGHT:
        # Even with no guard, a set that must be traded makes the opponents' sets worth more.
        after = search.threats_in(_with_fewest_sets(opening, 0).reinforcements.position)
    if after.worst_chance(goal) < SLIGHT:
        layout, reinforcements = Layout(), Reinforcements(position, sets=0, armies=0)
    else:
        layout = _without_a_harmful_move(search, search.best(), before, goal)
        after, reinforcements = search.threats_after(layout), opening.reinforcements
    worst = after.worst(goal)
    return Guard(
        player=opening.state.player,
        kind=goal.kind,
        continent=goal.broken,
        before=before.worst_chance(goal),
        after=after.worst_chance(goal),
        reinforce=placing_by_name(position, layout.placed),
        sets=reinforcements.sets,
        move_in=opening.move_in,
        fortify=fortify_of(position, layout.move),
        opponent=worst.opponent if worst and worst.win else None,
        opens=tuple(_threats_made_worse(before, after, goal, layout)),
        win_by=unusual_way_to_win(position),
        empty=vacant(position),
        position=position,
        reinforcements=reinforcements,
    )


def _gravest_goal(threats: ThreatSearch) -> Goal:
    """Return the opponents' win if it is in reach, unless their killing the player is graver.

    It is what a guard defends against when the user names no continent.
    """
    to_kill = Goal(victims=(threats.player,))
    if not threats.to_win or threats.worst_chance(threats.to_win) < IN_REACH:
        return to_kill
    dangers = threats.worst(threats.to_win), threats.worst(to_kill)
    worst = gravest(threat_of(danger) for danger in dangers if danger)
    return threats.to_win if worst and worst.kind == "win" else to_kill


def _with_fewest_sets(opening: TurnOpening, armies: int) -> TurnOpening:
    """Return the opening with so many new armies, and only those sets traded that must be."""
    fewest_sets = reinforcement_choices(opening.state)[-1]
    return opening._replace(reinforcements=fewest_sets._replace(armies=armies, income=None))


def _goal_of_breaking(position: Position, player: str, name: str) -> Goal:
    """Return the opponents' goal of breaking a continent, which the player must hold.

    It is what a guard defends against when the user names a continent. Raises `RiskError`, saying
    what is lacking, if the player has no bonus there to guard.
    """
    continent = position.map.continent(name).name
    goal = Goal(broken=continent)
    if continent in continents_of(position, player):
        return goal
    lacking = [position.setup.names[territory] for territory in goal.targets(position, player)]
    why = f"it lacks {listing(lacking, 'and', 5)}" if lacking else "all of it is blocked"
    raise RiskError(f"{player} does not hold {continent}: {why}. There is no bonus to guard.")


def _without_a_harmful_move(
    search: GuardSearch, layout: Layout, before: ThreatSearch, goal: Goal
) -> Layout:
    """Return the layout, less a move that gains little and risks more than a plain territory.

    A fortifying move weakens its source. It is not worth exposing a bonus, a capital or the
    player's life, only to make the guarded threat a little smaller.
    """
    after = search.threats_after(layout)
    setup = before.position.setup
    is_harmful = any(
        threat.kind != "take" or setup.number(threat.name) in setup.capitals
        for threat in _threats_made_worse(before, after, goal, layout)
    )
    unmoved = Layout(layout.placed)
    if is_harmful and search.is_threat_within(unmoved, after.worst_chance(goal) + SMALL_GAIN):
        return unmoved
    return layout


def _threats_made_worse(
    before: ThreatSearch, after: ThreatSearch, guarded: Goal, layout: Layout
) -> Iterator[Opening]:
    """Yield the other threats that the layout's fortifying move makes notably worse.

    Armies that go to guard one place leave another weaker, and the player should be told. `before`
    and `after` find the threats without the layout and with it. Each is yielded as an `Opening`,
    which here means an opening for an opponent, and not a way to start a turn.
    """
    if not layout.move:
        return
    for goal in _other_goals_at_stake(before, guarded, layout.move.source):
        report("Checking what the move opens")
        worst = after.worst(goal)
        if worst is None or worst.win < _NOTABLE_RISE:
            continue
        # Each opponent takes a search. The worst is likeliest to show at once that nothing rose.
        opponents = dict.fromkeys([worst.opponent, *before.opponents])
        if all(before.danger(name, goal).win + _NOTABLE_RISE <= worst.win for name in opponents):
            chance_before = before.worst_chance(goal)
            yield Opening(worst.opponent, goal.kind, str(goal.name), chance_before, worst.win)


def _other_goals_at_stake(threats: ThreatSearch, guarded: Goal, source: int) -> list[Goal]:
    """Return the opponents' other goals that a guard's move from `source` might make easier.

    They are checked so that the player can be warned. They are a win, the kill, the other
    continents, and taking `source` itself. The `guarded` goal's own figure covers `source` if it is
    in that continent, and is no capital.
    """
    setup = threats.position.setup
    goals = [goal for goal in threats.goals if goal != guarded and not goal.territories]
    is_in_the_continent = setup.map.territories[source].continent == guarded.broken
    if not is_in_the_continent or source in setup.capitals:
        goals.append(Goal(territories=(setup.names[source],)))
    return goals
