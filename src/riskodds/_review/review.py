"""The review of a whole game."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from .._advice.luck import luck_over
from .._advice.starts import checked_effort
from .._board.map import Map
from .._core.errors import RiskError
from .._core.frozen import FrozenMapping
from .._core.names import plural
from .._core.progress import counted
from .._core.result import Record, Result, context
from .._estimate.estimator import Estimator, why_no_estimate
from .._files.files import load_record
from .._files.text import FilePath
from .._game.history import PastBattle, PastTurn, turns_of
from .._game.record import GameRecord, Reported, checked_turns
from .._game.state import State
from .moments import moments_in
from .swings import Account, swings_in
from .verdict import Moment

_TEAMS = (
    "This was a team game, and the estimates take each player to be out for themselves. "
    "So no turn is judged as play."
)


@dataclass(frozen=True)
class ReviewedPlayer(Record):
    """`kills` and `losses` count armies, attacking and defending. `luck` is in armies too."""

    name: str
    kills: int
    losses: int
    luck: float
    percentile: float


@dataclass(frozen=True)
class ReviewedTurn(Record):
    """Everyone's `estimates` at its start. `dice` and `play` add up to the change in its player's.

    Both are None if the board changed by battles that are not known. One that is known, but does
    not add up, counts under `play`.
    """

    player: str
    estimates: Mapping[str, float]
    dice: float | None
    play: float | None


@dataclass(frozen=True)
class Review(Result):
    """A game's `turns`, the `moments` that decided it, and the `estimates` at its end.

    `notes` say what was guessed or left out, and why.
    """

    winners: tuple[str, ...]
    players: tuple[ReviewedPlayer, ...]
    turns: tuple[ReviewedTurn, ...]
    estimates: Mapping[str, float]
    moments: tuple[Moment, ...]
    notes: tuple[str, ...]
    _accounts: Sequence[Account] = context()


def review(
    file: FilePath | GameRecord,
    *,
    map: Map | FilePath | None = None,
    encoding: str | None = None,
    effort: float = 1,
) -> Review:
    """Who was winning at each turn, each player's luck, and the moments that decided the game.

    `file` is a record or a log, as for `load_record`, or a `GameRecord` itself. Turns count from 1,
    over all players. An `effort` of 2 searches twice as long for better turns.
    """
    effort = checked_effort(effort)
    record = file if isinstance(file, GameRecord) else load_record(file, map=map, encoding=encoding)
    found = outline(record)
    moments = moments_in(found._accounts, effort, judge_play=not _is_for_teams(record))
    return replace(found, moments=tuple(moments))


def outline(record: GameRecord) -> Review:
    """All of a review but its moments, which are most of the work."""
    turns = _checked(turns_of(record))
    names = _players_in(turns)
    estimates = [_estimates(turn.start, names) for turn in turns]
    estimates.append(_estimates(turns[-1].end, names))
    accounts = [
        Account(turn, before[turn.player], after[turn.player], swings_in(turn))
        for turn, before, after in zip(
            counted(turns, "Reading turn"), estimates, estimates[1:], strict=False
        )
    ]
    luck = luck_over(turns, record.start.position.rules)
    return Review(
        record.winners,
        _players(names, turns, {one.name: (one.luck, one.percentile) for one in luck.players}),
        tuple(_reviewed(*one) for one in zip(accounts, estimates, strict=False)),
        estimates[-1],
        (),
        (*record.notes, *luck.notes, *[_TEAMS] * _is_for_teams(record), *_unknown_note(turns)),
        accounts,
    )


def _is_for_teams(record: GameRecord) -> bool:
    return len(record.winners) > 1


def _checked(turns: list[PastTurn]) -> list[PastTurn]:
    if not turns:
        raise RiskError("No turn has been played in this game.")
    checked_turns(len(turns))
    for state in [*(turn.start for turn in turns), turns[-1].end]:
        if reason := why_no_estimate(state.position):
            raise RiskError(
                f"This game cannot be reviewed, though its luck can be judged. {reason}"
            )
    return turns


def _players_in(turns: list[PastTurn]) -> list[str]:
    """In the order of play. Someone may have been added by hand, part of the way through."""
    states = [*(turn.start for turn in turns), turns[-1].end]
    seated = (name for state in states for name in state.order if name in state.position.owner_at)
    return list(dict.fromkeys(seated))


def _estimates(state: State, names: list[str]) -> FrozenMapping[str, float]:
    """With its player to move. A turn that was cut short is taken to be over."""
    position, player = state.position, state.player
    if state.turn.conquered:
        estimator = Estimator(position, state.order, last=player)
    else:
        estimator = Estimator(position, state.order, first=player)
    return FrozenMapping(dict.fromkeys(names, 0.0) | estimator.shares())


def _reviewed(account: Account, estimates: Mapping[str, float]) -> ReviewedTurn:
    if not account.turn.is_known and not account.turn.reported:
        return ReviewedTurn(account.turn.player, estimates, None, None)
    return ReviewedTurn(account.turn.player, estimates, account.dice, account.play)


def _players(
    names: list[str], turns: list[PastTurn], luck: dict[str, tuple[float, float]]
) -> tuple[ReviewedPlayer, ...]:
    kills, losses = Counter[str](), Counter[str]()
    for turn in turns:
        battles: list[PastBattle | Reported] = [*turn.battles, *turn.reported]
        for battle in battles:
            kills.update({battle.attacker: battle.kills, battle.defender: battle.losses})
            losses.update({battle.attacker: battle.losses, battle.defender: battle.kills})
    return tuple(
        ReviewedPlayer(name, kills[name], losses[name], *luck.get(name, (0.0, 50.0)))
        for name in names
    )


def _unknown_note(turns: list[PastTurn]) -> list[str]:
    unknown = sum(not turn.is_whole for turn in turns)
    note = f"No moment is taken from {plural(unknown, 'turn')} whose moves are not all known."
    return [note] if unknown else []
