"""The review of a whole game: who was winning when, the luck, and the deciding moments."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from .._advice.luck import Luck, luck_over
from .._advice.openings import checked_effort
from .._board.languages import find_player
from .._board.map import Map
from .._core.counts import count
from .._core.errors import RiskError
from .._core.frozen import FrozenMapping
from .._core.names import listing, plural
from .._core.progress import counted
from .._core.result import Record, Result, context
from .._estimate.estimator import Estimator, why_no_estimate
from .._files.files import load_record
from .._files.text import FilePath
from .._game.history import PastBattle, PastTurn, length_of, turns_of
from .._game.record import GameRecord, Reported, checked_turns
from .._game.state import State
from .moments import FOR_A_GAME, FOR_ONE_PLAYER, moments_in
from .swings import Account, swings_in
from .verdict import Moment, TurnJudge

_NO_ESTIMATES: Mapping[str, float] = FrozenMapping()


@dataclass(frozen=True)
class ReviewedPlayer(Record):
    """`kills` and `losses` count armies, attacking and defending. `luck` is in armies too.

    `luck` and `percentile` are None for a player who had no battle that can be judged.
    `given_away` is the estimate that their play lost in a turn, on average, or None if no turn of
    theirs could be judged. Like the moments, it is a matter of opinion.
    """

    name: str
    kills: int
    losses: int
    luck: float | None
    percentile: float | None
    given_away: float | None = None


@dataclass(frozen=True)
class ReviewedTurn(Record):
    """Everyone's `estimates` at its start. `dice` and `play` add up to the change in its player's.

    Both are None if the board changed by battles that are not known. One that is known, but does
    not add up, counts under `play`. Where no estimate can be given, `estimates` is empty. `player`
    is None for a round: several players' turns, known only by the boards before and after.
    """

    player: str | None
    estimates: Mapping[str, float]
    dice: float | None
    play: float | None


@dataclass(frozen=True, kw_only=True)
class Review(Result):
    """A game's `turns`, the `moments` that decided it, and the `estimates` at its end.

    `notes` say what was guessed or left out, and why. If the play cannot be judged at all, then
    `luck_only` is true, the first notes give the reasons, and there are no estimates or moments.
    """

    winners: tuple[str, ...]
    players: tuple[ReviewedPlayer, ...]
    turns: tuple[ReviewedTurn, ...]
    estimates: Mapping[str, float]
    moments: tuple[Moment, ...]
    notes: tuple[str, ...]
    luck_only: bool
    forfeits: Mapping[str, str]
    only_player: str | None = context(None)
    only_turn: int | None = context(None)
    """These two say whose moments, or which turn's, were asked for."""
    past_turns: Sequence[PastTurn] = context()
    """Each turn as it was played, with its battles and its boards."""
    accounts: Sequence[Account] = context()
    """An account of each turn that has estimates both before and after it."""


def review(
    file: FilePath | GameRecord,
    *,
    map: Map | FilePath | None = None,
    encoding: str | None = None,
    player: str | None = None,
    turn: int | None = None,
    effort: float = 1,
) -> Review:
    """Return who was winning at each turn, each player's luck, and the deciding moments.

    `file` is a record or a log, as for `load_record`, or a `GameRecord` itself. Turns count from 1,
    over all players. With a `player`, the moments are only theirs, and there are more of them. With
    a `turn`, they are only that turn's. `effort` is as for `best_turn`.
    """
    effort = checked_effort(effort)
    record = file if isinstance(file, GameRecord) else load_record(file, map=map, encoding=encoding)
    without_moments = outline(record)
    if player is not None:
        player = find_player(player, [reviewed.name for reviewed in without_moments.players])
    if turn is not None:
        turn = count(
            turn, "The turn", least=1, most=len(without_moments.turns), scope="in this game"
        )
    accounts = [account for account in without_moments.accounts if account.turn.is_whole]
    judges = [TurnJudge(account, effort) for account in counted(accounts, "Weighing turn")]
    asked_for = [
        judge
        for judge in judges
        if player in (None, judge.account.turn.player) and turn in (None, judge.account.turn.number)
    ]
    return replace(
        without_moments,
        players=tuple(_with_given_away(reviewed, judges) for reviewed in without_moments.players),
        moments=tuple(moments_in(asked_for, FOR_ONE_PLAYER if player else FOR_A_GAME)),
        only_player=player,
        only_turn=turn,
    )


def _with_given_away(player: ReviewedPlayer, judges: Sequence[TurnJudge]) -> ReviewedPlayer:
    """Return the player's row, with the mean that they gave away in the turns that were judged."""
    own = (judge.given_away for judge in judges if judge.account.turn.player == player.name)
    judged = [given_away for given_away in own if given_away is not None]
    return replace(player, given_away=fmean(judged) if judged else None)


def outline(record: GameRecord) -> Review:
    """Return all of a review but its judgement of the play, which is most of the work."""
    turns = _turns_to_review(record)
    states = [*(turn.start for turn in turns), turns[-1].end]
    names = _players_in(states)
    reasons = _why_luck_only(record, states)
    estimates = [_NO_ESTIMATES if reasons else _estimates(state, names) for state in states]
    accounts = _accounts_by_turn(turns, estimates)
    luck = luck_over(turns, record.start.position.rules)
    notes = [*reasons, *_note_on_seats(record), *_notes_on_forfeits(record)]
    notes += [*record.notes, *luck.notes]
    if not reasons:
        notes += [*_note_on_gaps(states), *_note_on_unknown_moves(turns)]
    reviewed_turns = [
        _reviewed_turn(turn, before, accounts.get(turn.number))
        for turn, before in zip(turns, estimates[:-1], strict=True)
    ]
    return Review(
        winners=record.winners,
        players=_reviewed_players(names, turns, luck),
        turns=tuple(reviewed_turns),
        estimates=estimates[-1],
        moments=(),
        notes=tuple(notes),
        luck_only=bool(reasons),
        forfeits=record.forfeits,
        past_turns=turns,
        accounts=list(accounts.values()),
    )


def _turns_to_review(record: GameRecord) -> list[PastTurn]:
    """Return the game's turns. Raises `RiskError` if there are none, or too many."""
    turns = turns_of(record)
    if not turns:
        sentences = ["No turn has been played in this game.", *_notes_on_forfeits(record)]
        raise RiskError(" ".join(sentences))
    checked_turns(len(turns))
    return turns


def _accounts_by_turn(
    turns: list[PastTurn], estimates: list[Mapping[str, float]]
) -> dict[int, Account]:
    """Return an account of each turn that has estimates at both ends, by the turn's number.

    `estimates` are for the start of each turn, and then for the end of the game.
    """
    accounts = {}
    for index, turn in enumerate(counted(turns, "Reading turn")):
        before, after = estimates[index], estimates[index + 1]
        if before and after:
            accounts[turn.number] = Account(
                turn, before=before[turn.player], after=after[turn.player], swings=swings_in(turn)
            )
    return accounts


def _why_luck_only(record: GameRecord, states: list[State]) -> list[str]:
    """Return the reasons why no turn of this game can be judged as play, if there are any."""
    if record.luck_only:
        return list(record.luck_only)
    if len(record.winners) > 1:
        return ["This is a team game. The estimates know nothing of teams."]
    if record.forfeits and len(record.start.position.players) > 2:
        return [
            f"The game went on after {listing(record.forfeits, 'and')} had forfeited, and the "
            "estimates take everyone to be still playing."
        ]
    reasons = [why_no_estimate(state.position) for state in states]
    return [str(reasons[-1])] if all(reasons) else []


def _players_in(states: list[State]) -> list[str]:
    """Return everyone who ever held land, in the order of play, even if added part way through."""
    seated = (name for state in states for name in state.order if name in state.position.owner_at)
    return list(dict.fromkeys(seated))


def _estimates(state: State, names: list[str]) -> Mapping[str, float]:
    """Return each player's estimate in `state`, or nothing if the board can have none.

    The state's player moves next, unless they have already conquered. Their turn was then cut
    short, and is taken to be over.
    """
    position, player = state.position, state.player
    if why_no_estimate(position):
        return _NO_ESTIMATES
    if state.turn.conquered:
        estimator = Estimator(position, state.order, last=player)
    else:
        estimator = Estimator(position, state.order, first=player)
    return FrozenMapping(dict.fromkeys(names, 0.0) | estimator.shares())


def _reviewed_turn(
    turn: PastTurn, estimates: Mapping[str, float], account: Account | None
) -> ReviewedTurn:
    """Return a turn's row. It has figures for dice and play only if its battles are known."""
    player = None if turn.is_round else turn.player
    if account and (turn.is_known or turn.reported):
        return ReviewedTurn(player, estimates, dice=account.dice, play=account.play)
    return ReviewedTurn(player, estimates, dice=None, play=None)


def _reviewed_players(
    names: list[str], turns: list[PastTurn], luck: Luck
) -> tuple[ReviewedPlayer, ...]:
    """Return each player's kills, losses and luck over the whole game."""
    kills, losses = Counter[str](), Counter[str]()
    for turn in turns:
        battles: list[PastBattle | Reported] = [*turn.battles, *turn.reported]
        for battle in battles:
            kills.update({battle.attacker: battle.kills, battle.defender: battle.losses})
            losses.update({battle.attacker: battle.losses, battle.defender: battle.kills})
    luck_in_armies = {player.name: player.luck for player in luck.players}
    percentiles = {player.name: player.percentile for player in luck.players}
    return tuple(
        ReviewedPlayer(
            name=name,
            kills=kills[name],
            losses=losses[name],
            luck=luck_in_armies.get(name),
            percentile=percentiles.get(name),
        )
        for name in names
    )


def _note_on_seats(record: GameRecord) -> list[str]:
    """Return a note on who played each colour, since a match moves its bots from seat to seat."""
    seats = [f"{player} plays {seat}" for seat, player in record.players.items()]
    return [f"In this game, {listing(seats, 'and')}."] if seats else []


def _notes_on_forfeits(record: GameRecord) -> list[str]:
    return [f"{player} forfeited: {cause}" for player, cause in record.forfeits.items()]


def _note_on_gaps(states: list[State]) -> list[str]:
    """Return a note on the boards for which no estimate can be given."""
    reasons = [reason for state in states if (reason := why_no_estimate(state.position))]
    if not reasons:
        return []
    return [f"The chart leaves out {plural(len(reasons), 'board')}. {reasons[0]}"]


def _note_on_unknown_moves(turns: list[PastTurn]) -> list[str]:
    """Return a note on the turns that are known too little to give a moment, if there are any."""
    unknown = [turn for turn in turns if not turn.is_whole]
    if not unknown:
        return []
    return [f"No moment is taken from {length_of(unknown)} whose moves are not all known."]
