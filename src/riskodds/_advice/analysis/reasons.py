"""Why a turn is advised: a few sentences of fact that tell it from the next best.

The estimate cannot give its own reasons, so these are what a player would weigh: a kill, a bonus, a
card, a threat closed or opened. Each is worked out. Gains are those of the turn's goal, and threats
are searched for on the board that a typical success leaves.
"""

from collections.abc import Iterator
from functools import cached_property

from ..._board.goals import Goal
from ..._board.position import Position
from ..._board.territories import armies_of, held_by, opponents_of
from ..._board.winning import winner_of
from ..._core.chances import percent
from ..._core.errors import RiskError
from ..._core.names import listing, plural
from ..._core.places import place, with_places_marked
from ..._game.reinforcements import reinforcements_from_kill
from ..threats.threat_search import Danger, ThreatSearch
from .candidate import Candidate
from .gains import Gain, for_cards_of, gains_of, joined
from .purposes import purpose_of, usual_purpose_of

_MOST_SENTENCES = 3
_EFFORT_FOR_THREATS = 0.1
_SAFE, _OPEN, _WORTH_TELLING = 0.15, 0.3, 0.15
"""A threat below the first is closed, and one above the second is open, if the other turn's differs
by the third."""
_LIKELY_KILL = _USUALLY = 0.5
_WEAK_SHARE = 0.5
"""Only a player with less than this share of the mean armies is checked for being left open."""


class Consequences:
    """What a candidate gains, and the threats that it leaves."""

    def __init__(self, candidate: Candidate, effort: float, *, is_advised: bool = False) -> None:
        self.candidate = candidate
        self.is_advised = is_advised
        self._effort = effort
        self._position = candidate.opening.state.position
        self._player = candidate.opening.state.player

    @cached_property
    def gains(self) -> list[Gain]:
        """What it gains if it works, the greatest first."""
        return gains_of(purpose_of(self.candidate), self.candidate.opening.state)

    @cached_property
    def ends_in_trade(self) -> bool:
        """Whether a typical success ends with a kill that forces a trade, which no order uses.

        The player then has new armies to place and may attack on, so it is too soon to speak of
        fortifying or of threats.
        """
        end = self.candidate.typical_end
        if end is None or winner_of(end):
            return False
        planned = self.candidate.opening.reinforcements.position
        for kill in self.candidate.plan.kills:
            planned = reinforcements_from_kill(planned, self._player, kill.victim).position
        return end.game.sets_traded > planned.game.sets_traded

    @cached_property
    def dangers(self) -> dict[Goal, Danger]:
        """The dangers after a typical success. There are none if the turn is not over by then."""
        end = self.candidate.typical_end
        if end is None or self.ends_in_trade:
            return {}
        return dangers_on(end, self._player, self._effort)

    def gains_beyond_the_goal(self) -> Iterator[str]:
        """Yield a sentence on all that a typical success takes, if that is well beyond the goal."""
        candidate, end = self.candidate, self.candidate.typical_end
        # A goal that any one conquest meets, such as a card, does not say which is usually made.
        is_all_told = candidate.orders_for_goal == len(candidate.plan.orders)
        if end is None or (is_all_told and not candidate.goal.any_one):
            return
        taken = len(held_by(end, self._player)) - len(held_by(self._position, self._player))
        counted_on = purpose_of(candidate).continents
        usual = usual_purpose_of(candidate)
        continents = [name for name in usual.continents if name not in counted_on]
        taken_for_the_goal = len(candidate.plan.before(candidate.orders_for_goal).conquests)
        in_all = f"In all it typically takes {plural(taken, 'territory', 'territories')}"
        if _usually_wins(candidate):
            yield "With what is left, it typically goes on to win the game."
        elif continents:
            yield f"{in_all}, completing {listing(map(place, continents), 'and')}."
        elif taken > taken_for_the_goal + 1:
            yield f"{in_all}."

    def players_left_open(self) -> Iterator[str]:
        """Yield a warning for each card holder whom the turn would hand to someone else to kill."""
        end = self.candidate.typical_end
        if end is not None and self.dangers:
            for words in kills_opened(self._position, end, self._player, self._effort).values():
                yield f"It leaves {words}."


def _usually_wins(candidate: Candidate) -> bool:
    """Return whether at least half of the turns that meet the goal go on to win the game."""
    assert candidate.if_won is not None
    shares, _ = candidate.valuation.shares_and_values(candidate.if_won.samples)
    return bool((shares[:, candidate.valuation.seat] == 1).mean() >= _USUALLY)


def kills_opened(start: Position, end: Position, player: str, effort: float) -> dict[str, str]:
    """Return each card holder whom `player`'s turn weakens, and another could then kill.

    Each comes with words such as "green open to be eliminated by red (80%), for 4 cards".
    """
    weak = _WEAK_SHARE * sum(armies_of(end, name) for name in end.players) / len(end.players)
    opened = {}
    for victim in opponents_of(end, player):
        if end.cards(victim) and armies_of(end, victim) < min(weak, armies_of(start, victim)):
            search = ThreatSearch(end, victim, effort * _EFFORT_FOR_THREATS, is_brief=True)
            killers = [name for name in search.opponents if name != player]
            dangers = [search.danger(name, Goal(victims=(victim,))) for name in killers]
            worst = max(dangers, key=lambda danger: danger.win, default=None)
            if worst and worst.win >= _LIKELY_KILL:
                opened[victim] = (
                    f"{victim} open to be eliminated by {worst.opponent} "
                    f"({percent(worst.win, 0)}){for_cards_of(victim, start)}"
                )
    return opened


def dangers_on(end: Position, player: str, effort: float) -> dict[Goal, Danger]:
    """Return the worst danger to the game, the player's life, and each capital and bonus.

    `end` is the board after the player's turn. These searches are short, since they only give
    reasons. There are no dangers if the game is over, or is past a search's limits.
    """
    if winner_of(end):
        return {}
    try:
        search = ThreatSearch(end, player, effort * _EFFORT_FOR_THREATS, is_brief=True)
        return {goal: worst for goal in search.grave_goals if (worst := search.worst(goal))}
    except RiskError:
        return {}


def why(turn: Consequences, other: Consequences | None, *, with_threats: bool = True) -> str:
    """Return one to three sentences that say why to play the `turn`, and not the `other`.

    They give what only this turn gains, and the threats that it opens or closes, or else what it
    costs. Searching for threats is the slow part, so a lesser alternative goes without.
    """
    others_gains = other.gains if other else []
    own_gains = [gain for gain in turn.gains if gain not in others_gains] or turn.gains[:1]
    # To name one kill and not the other would read as if the other were not made.
    told = [gain for gain in turn.gains if gain in own_gains[:2] or gain.verb == "eliminates"]
    is_nothing_new = other is not None and other.is_advised and set(told) <= set(others_gains)
    sentences = [_gains_sentence(turn.candidate, told, is_nothing_new)] if told else []
    sentences += turn.gains_beyond_the_goal()
    if with_threats:
        sentences += _threat_sentences(turn, other)
        sentences += turn.players_left_open()
    if not sentences or (other and not own_gains and len(sentences) == 1):
        sentences.append(_cost_sentence(turn.candidate, other.candidate if other else None))
    return " ".join(sentences[:_MOST_SENTENCES])


def _gains_sentence(candidate: Candidate, gains: list[Gain], is_nothing_new: bool) -> str:
    """Return a sentence such as "If it works, it takes Australia and earns a card"."""
    subject = "It" if candidate.win == 1 else "If it works, it"
    likeness = ", as the advised turn does" if is_nothing_new else ""
    return f"{subject} {joined([str(gain) for gain in gains])}{likeness}."


def _threat_sentences(turn: Consequences, other: Consequences | None) -> Iterator[str]:
    """Yield a sentence on the gravest threat that the turn opens, and on the gravest it closes.

    Each is measured against the same threat after the other turn, since only a difference is a
    reason to choose between them.
    """
    if other is None:
        return
    compared = [
        (danger, other.dangers[goal].win)
        for goal, danger in turn.dangers.items()
        if goal in other.dangers
    ]
    player = turn.candidate.opening.state.player
    rival = "the advised turn" if other.is_advised else "the next best turn"
    for danger, otherwise in compared:
        if danger.win >= max(_OPEN, otherwise + _WORTH_TELLING):
            chance = percent(danger.win, 0) + _counting_sets(danger)
            yield f"It lets {danger.opponent} {deed_of(danger)} ({chance})."
            break
    for danger, otherwise in compared:
        if danger.win <= min(_SAFE, otherwise - _WORTH_TELLING):
            yield _safe_sentence(danger, player)
            break
        if danger.win <= otherwise - 2 * _WORTH_TELLING:
            chances = f"from {percent(otherwise, 0)} to {percent(danger.win, 0)}"
            chances += _counting_sets(danger)
            yield f"Beside {rival}, it cuts anyone's chance to {deed_of(danger)} {chances}."
            break


def _counting_sets(danger: Danger) -> str:
    """Return words on why a chance lies between a threat's figures with a set and without."""
    possible = (trades for trades, chance in danger.trade_chances.items() if chance)
    shown = {percent(danger.wins[trades], 0) for trades in possible}
    return ", counting the sets that they may hold" if len(shown) > 1 else ""


def deed_of(danger: Danger) -> str:
    """Return what the opponent would do, such as "break Australia"."""
    goal = danger.goal
    if goal.wins_by:
        return "win the game"
    name = str(goal.name)
    return f"{goal.kind} {name if goal.victims else place(name)}"


def _safe_sentence(danger: Danger, player: str) -> str:
    """Return the sentence that says that a danger is small, as a reason for the advised turn."""
    goal, risk = danger.goal, percent(danger.win, 0)
    if goal.wins_by:
        return f"The likeliest win for an opponent is then {risk}."
    if goal.victims:
        return f"It keeps {player} from being eliminated ({risk} risk)."
    return f"{place(str(goal.name))} stays safe ({risk} risk)."


def _cost_sentence(candidate: Candidate, other: Candidate | None) -> str:
    """Return a sentence on the armies that the turn loses, beside those that the other would.

    It is the reason that is given when gains and threats do little to tell two turns apart.
    """
    if other and other.goal.wins_by:
        return f"It passes up a chance of {percent(other.win)} to win the game now."
    subject = "It" if candidate.win == 1 else "When it works, it"
    cost = f"{subject} costs {candidate.losses or 0:.1f} armies on average"
    if other is None or not other.losses:
        return f"{cost}." if candidate.plan.orders else "It risks no armies in an attack."
    setup = other.opening.state.position.setup
    deed = with_places_marked(str(other.goal), [*setup.names, *setup.continents])
    if candidate.plan.orders:
        return f"{cost}, against {other.losses:.1f} to {deed}."
    return f"It saves the {other.losses:.1f} armies that it costs, on average, to {deed}."
