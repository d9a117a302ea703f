"""Roll or blitz, in words."""

from .._advice.blitz import Advice
from .._core.chances import percent
from .style import Lines, Rows, Style, records
from .words import with_settings


def text(advice: Advice, style: Style) -> Lines:
    """Yield the lines that `risk advise` prints: whether to roll by hand or blitz, and why.

    A table under the advice compares the chance of winning by each way of playing the battle.
    """
    yield from style.heading(f"{title(advice)}: {move(advice)}")
    table = [(way, percent(chance, 2)) for way, chance in ways(advice)]
    yield from style.table([("Way of playing", "Chance"), *table], "<>")
    for note in notes(advice):
        yield from style.wrap(note, "  ")


def rows(advice: Advice, _style: Style) -> Rows:
    return records([advice.to_dict()])


def title(advice: Advice) -> str:
    return f"{advice.attackers} v {advice.defenders}{with_settings(advice.rules)}"


def move(advice: Advice) -> str:
    """Return the advice to roll by hand or to blitz, such as "blitz now."

    It ends the heading of `risk advise` and of its plot, and the page shows it alone.
    """
    if advice.win_best == 0:
        return "there is no way to win."
    return "roll once by hand, then ask again." if advice.move == "roll" else "blitz now."


def ways(advice: Advice) -> list[tuple[str, float]]:
    """Return each way of playing the battle, with its chance of winning.

    The terminal and the page list these under the advice to roll or to blitz, so that the player
    sees how much the choice matters. The best mix rolls by hand until a blitz is better.
    """
    return [
        ("Every roll by hand", advice.win_dice),
        ("Blitz now", advice.win_blitz),
        ("The best mix", advice.win_best),
    ]


def notes(advice: Advice) -> list[str]:
    """Return sentences on how many armies make a blitz certain, and how many to commit.

    Balanced Blitz cuts off the rarest outcomes, so a large enough attack cannot lose. The online
    game's slider sets how many armies take part, and a smaller attack can lose fewer on average.

    The terminal and the page show these tips under the advice to roll or to blitz.
    """
    if advice.certain_with is None:
        return ["No number of armies makes this blitz certain."]
    sentences = [f"A blitz is certain with {advice.certain_with} or more armies on your territory."]
    if advice.commit:
        sentences.append(
            f"Set the slider to {advice.commit}: that blitz is still certain, "
            "and loses fewer armies on average."
        )
    return sentences
