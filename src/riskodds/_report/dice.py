"""Die against die, side by side."""

from statistics import fmean

from .._core.chances import percent
from .._core.result import fraction_text
from .._dice.odds import DieOdds, Rank
from .._dice.rules import CLASSIC, cups_of
from .style import Lines, Rows, Style, records
from .words import RANKS, rules_note

_LONGEST_BAR, _SHORTEST_BAR = 22, 4
_WIDTH_OF_FIGURES = 42
"""The columns that a line takes without its two bars."""
_PAIRING = (
    "Each side's best dice are paired off. A side with spare dice drops its worst, "
    "which lifts those it keeps."
)


def text(odds: DieOdds, style: Style) -> Lines:
    """Yield the lines that `risk dice` prints, which show which side the dice favour and why.

    A roll compares each side's highest die, then the second-highest, and so on. Each such pair is a
    rank, and gets a table of how often each side's die shows each face.
    """
    if note := rules_note(odds.rules):
        yield from [*style.note(note), ""]
    room_for_bar = (style.width - _WIDTH_OF_FIGURES) // 2
    longest_bar = max(min(_LONGEST_BAR, room_for_bar), _SHORTEST_BAR)
    sides = [counts for rank in odds.ranks for counts in (rank.attack_counts, rank.defend_counts)]
    largest_share = max(max(counts) / sum(counts) for counts in sides)
    scale = longest_bar / largest_share

    def cells(count: int, counts: tuple[int, ...], tone: str) -> tuple[object, ...]:
        """Return one side's three cells in a face's row: its count, its share, and a bar.

        `count` throws show this face, and `counts` has that number for every face. The bars let a
        reader of `risk dice` compare the two sides at a glance.
        """
        share = count / sum(counts)
        bar = "█" * round(share * scale)
        return count, percent(share), style.paint(bar.ljust(longest_bar), tone)

    for rank in odds.ranks:
        attack, defend = rank.attack_counts, rank.defend_counts
        yield style.paint(f"{RANKS[rank.rank - 1]} die:", "strong")
        header = "Face", f"of {sum(attack)}", "", "Attacker", f"of {sum(defend)}", "", "Defender"
        pairs = zip(attack, defend, strict=True)
        faces = [
            (face, *cells(attack_count, attack, "won"), *cells(defend_count, defend, "lost"))
            for face, (attack_count, defend_count) in enumerate(pairs, start=1)
        ]
        yield from style.table([header, *faces], ">>><>><")
        yield from [*style.wrap(verdict(rank), "  "), ""]
    yield from style.wrap(why_ahead(odds) or _PAIRING)


def why_ahead(odds: DieOdds) -> str:
    """Return why the attacker is ahead with the usual dice. With any others, it returns ""."""
    if cups_of(odds.rules) != cups_of(CLASSIC):
        return ""
    highest, second = odds.ranks
    return (
        "The defender wins ties, but the attacker throws three dice and drops the worst. "
        f"So the attacker's second die averages {_mean_face(second.attack_counts):.1f}, and the "
        f"defender's only {_mean_face(second.defend_counts):.1f}. The attacker wins that pair "
        f"{percent(second.win, 0)} of the time, which more than makes up for winning only "
        f"{percent(highest.win, 0)} of the highest pairs."
    )


def _mean_face(counts: tuple[int, ...]) -> float:
    return fmean(range(1, len(counts) + 1), weights=counts)


def rows(odds: DieOdds, _style: Style) -> Rows:
    """Return the figures of `risk dice` as a flat table, for CSV or a data frame.

    A rank is a pair of dice that are compared, such as each side's highest. There is a row for each
    face of each rank, with how often each side shows that face, and the rank's own totals.
    """
    faces = []
    for rank in odds.to_dict()["ranks"]:
        counts = zip(rank.pop("attack_counts"), rank.pop("defend_counts"), strict=True)
        faces += [
            {
                "rank": rank["rank"],
                "face": face,
                "attack_count": attack_count,
                "defend_count": defend_count,
            }
            | rank
            for face, (attack_count, defend_count) in enumerate(counts, start=1)
        ]
    return records(faces)


def verdict(rank: Rank) -> str:
    """Return a sentence on how often the attacker wins one pair of compared dice.

    The pair, or `rank`, is each side's highest die, or second-highest, and so on. The sentence sums
    up that pair's figures in `risk dice` and on the page.
    """
    exact = "" if rank.win_exact is None else f" = {fraction_text(rank.win_exact)}"
    return (
        f"The attacker wins this pair in {rank.attacker_wins} of {rank.throws} rolls "
        f"({percent(rank.win, 2)}{exact})."
    )
