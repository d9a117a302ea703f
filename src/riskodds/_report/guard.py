"""A guard in words. `wording` says it all, for both the terminal and the page."""

from dataclasses import dataclass

from .._advice.threats.guard import SMALL_GAIN, Guard, Opening
from .._advice.threats.guard_search import SLIGHT
from .._core.chances import percent
from .._core.places import place
from .assumed import rules_line
from .new_armies import first_moves
from .style import Lines, Rows, Style, records
from .threats import FLOOR, subject_of
from .wording import Wording, paragraphs, said, small_print, top_lines
from .words import armies, unlisted_note, with_settings

_HARDLY_LESS = 0.99
"""A guard that leaves more than this share of the threat is said to help little."""
_COLUMNS = ("action", "source", "target", "armies", "before", "after")


@dataclass(frozen=True, kw_only=True)
class GuardWording(Wording):
    """A guard in words."""

    steps: tuple[str, ...]
    """The placing, and then the fortifying move."""
    drawbacks: tuple[str, ...]
    """The other threats that the guard makes worse."""


def wording(guard: Guard) -> GuardWording:
    """Return every sentence of `risk guard`, for the terminal and the page to lay out.

    They say how far the guard lowers the threat, what to place and move, and which other threats it
    makes worse.
    """
    return GuardWording(
        headline=_headline(guard),
        caution=unlisted_note(guard.position),
        steps=_steps(guard),
        drawbacks=tuple(_drawback(worsened) for worsened in guard.opens),
        notes=(rules_line(guard.position), *_notes(guard)),
    )


def text(guard: Guard, style: Style) -> Lines:
    """Yield the lines that `risk guard` prints: how to defend against a threat, and how well."""
    words = wording(guard)
    yield from top_lines(words, style)
    yield from paragraphs(words.steps, style)
    for drawback in words.drawbacks:
        yield from style.caution(drawback)
    yield from paragraphs(words.closing, style)
    yield ""
    yield from small_print(words.notes, style)


def rows(guard: Guard, _style: Style) -> Rows:
    """Return a row for each move of a guard, for CSV or a data frame.

    Each row also has the threat's chance before and after the whole guard. A guard with no moves
    gets one row, "none", so that those chances are still given.
    """
    moves: list[dict[str, object]] = [
        {"action": "place", "target": territory, "armies": number}
        for territory, number in guard.reinforce.items()
    ]
    if guard.fortify:
        moves.append({"action": "fortify"} | guard.fortify.to_dict())
    if not moves:
        moves.append({"action": "none"})
    chances = {"before": guard.before, "after": guard.after}
    return records((move | chances for move in moves), *_COLUMNS)


def _headline(guard: Guard) -> str:
    """Return the first sentence of `risk guard`, which says how much the guard helps.

    An example is "The greatest chance to break Africa falls from 60.0% to 20.0%." If no guard is
    needed, it says that the continent or the player is already safe.
    """
    if guard.continent:
        subject = place(guard.continent)
        deed = f"break {subject}"
    elif guard.kind == "win":
        subject = guard.player
        deed = "win the game"
    else:
        subject = guard.player
        deed = f"eliminate {subject}"
    whose = " for an opponent" if guard.kind == "win" else ""
    chance = f"greatest chance{whose} to {deed}"
    if settings := with_settings(guard.position.rules):
        chance += f"{settings},"
    if not _is_already_safe(guard):
        return _change_in_threat(chance, guard)
    if guard.after == 0:
        return f"{subject} is already safe: with these armies, nobody can {deed} next turn."
    return f"{subject} is already safe: the {chance} is {percent(guard.after)} as it is."


def _change_in_threat(chance_words: str, guard: Guard) -> str:
    """Return the headline of `risk guard`: the threat's chance before and after the guard.

    `chance_words` name the threat, as in "greatest chance to break Africa". The sentence says so if
    the guard helps little or not at all, so that the player does not trust it too far.
    """
    before, after = percent(guard.before), percent(guard.after)
    if guard.opponent:
        after += f" ({guard.opponent})"
    if abs(guard.after - guard.before) < SLIGHT / 2:
        return f"Nothing was found that helps: the {chance_words} stays {after}."
    if guard.after > guard.before:  # The set that was traded made the opponents' worth more.
        return f"Nothing was found that helps: the {chance_words} rises from {before} to {after}."
    if guard.after > _HARDLY_LESS * guard.before:
        return f"Little was found that helps: the {chance_words} falls from {before} to {after}."
    return f"The {chance_words} falls from {before} to {after}."


def _is_already_safe(guard: Guard) -> bool:
    """Return whether the threat is small, and the guard makes no move against it."""
    return guard.after < SMALL_GAIN and not (guard.reinforce or guard.fortify)


def _steps(guard: Guard) -> tuple[str, ...]:
    """Return the instructions for playing a guard: what to place, and then what to fortify.

    The terminal and the page show them under the headline. If a guard is needed but has no
    fortifying move, a sentence says why.
    """
    placing = first_moves(guard.reinforcements, guard.move_in, guard.reinforce)
    if _is_already_safe(guard):
        return (placing or "No move is needed to guard it.",)
    if move := guard.fortify:
        verb = "Then move" if placing else "Move"
        route = f"from {place(move.source)} to {place(move.target)}"
        return said(placing, f"{verb} {armies(move.armies)} {route}.")
    if guard.position.game.fortify == "none":
        return said(placing, "This game has no fortifying move.")
    return said(placing, "No fortifying move was found to help.")


def _drawback(worsened: Opening) -> str:
    """Return a warning that a guard makes another threat likelier, with its chance and opponent.

    Armies that guard one place may be taken from another, and the player should know that price
    before following the advice.
    """
    deed = f"{worsened.kind} {subject_of(worsened.kind, worsened.name)}"
    return (
        f"This opens another door: the chance to {deed} rises from "
        f"{percent(worsened.before, 0)} to {percent(worsened.after, 0)} ({worsened.opponent})."
    )


def _notes(guard: Guard) -> tuple[str, ...]:
    """Return the small print of `risk guard`, which says what its figures take for granted.

    `FLOOR` is the note that an opponent may have a better attack than the one found. With
    progressive sets, a trade raises the next set's value, and a note says that this is counted.
    """
    if _is_already_safe(guard):
        return (FLOOR,) if guard.after else ()
    notes = []
    if guard.reinforcements.sets > 0 and guard.position.game.sets == "progressive":
        notes.append("Trading your set makes the next one worth more, and that is counted.")
    notes.append(f"This is the best guard found, with no attack. {FLOOR}")
    return tuple(notes)
