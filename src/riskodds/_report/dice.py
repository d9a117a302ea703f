"""Die against die, side by side."""

from .._core.chances import percent
from .._core.result import fraction_text
from .._dice.odds import DieOdds, Rank
from .style import Lines, Rows, Style, records
from .words import RANKS, rules_note


def text(odds: DieOdds, style: Style) -> Lines:
    if note := rules_note(odds.rules):
        yield from [*style.note(note), ""]
    sides = [counts for rank in odds.ranks for counts in (rank.attack_counts, rank.defend_counts)]
    longest = max(min(22, (style.width - 42) // 2), 4)
    scale = longest / max(max(counts) / sum(counts) for counts in sides)

    def cells(count: int, counts: tuple[int, ...], tone: str) -> tuple[object, ...]:
        share = count / sum(counts)
        return count, percent(share), style.paint(("█" * round(share * scale)).ljust(longest), tone)

    for rank in odds.ranks:
        attack, defend = rank.attack_counts, rank.defend_counts
        yield style.paint(f"{RANKS[rank.rank - 1]} die:", "strong")
        header = "Face", f"of {sum(attack)}", "", "Attacker", f"of {sum(defend)}", "", "Defender"
        faces = [
            (face, *cells(mine, attack, "won"), *cells(theirs, defend, "lost"))
            for face, (mine, theirs) in enumerate(zip(attack, defend, strict=True), start=1)
        ]
        yield from style.table([header, *faces], ">>><>><")
        yield from [*style.wrap(verdict(rank), "  "), ""]
    yield from style.note(
        "Each side's best dice are paired off. A side with spare dice drops its worst, "
        "which lifts those it keeps."
    )


def rows(odds: DieOdds, _style: Style) -> Rows:
    faces = []
    for rank in odds.to_dict()["ranks"]:
        counts = zip(rank.pop("attack_counts"), rank.pop("defend_counts"), strict=True)
        faces += [
            {"rank": rank["rank"], "face": face, "attack_count": mine, "defend_count": theirs}
            | rank
            for face, (mine, theirs) in enumerate(counts, start=1)
        ]
    return records(faces)


def verdict(rank: Rank) -> str:
    exact = "" if rank.win_exact is None else f" = {fraction_text(rank.win_exact)}"
    return (
        f"The attacker wins this pair in {rank.attacker_wins} of {rank.throws} rolls "
        f"({percent(rank.win, 2)}{exact})."
    )
