"""A guard in words."""

from .._advice.threats.guard import SMALL_GAIN, Guard, Opening
from .._advice.threats.guard_search import SLIGHT
from .._core.chances import percent
from .style import Lines, Rows, Style, records
from .threats import FLOOR
from .turn import first_moves
from .words import armies, unlisted_note, with_settings

_HARDLY_LESS = 0.99


def text(guard: Guard, style: Style) -> Lines:
    yield from [*style.heading(sentence(guard)), *style.caution(unlisted_note(guard.position)), ""]
    for line in steps(guard):
        yield from style.wrap(line, "  ")
    for opening in guard.opens:
        yield from style.caution(caution(opening))
    yield ""
    for note in notes(guard):
        yield from style.note(note, "  ")


def rows(guard: Guard, _style: Style) -> Rows:
    moves = [{"action": "place", "target": to, "armies": n} for to, n in guard.reinforce.items()]
    moves += [{"action": "fortify"} | guard.fortify.to_dict()] if guard.fortify else []
    figures = {"before": guard.before, "after": guard.after}
    return records(
        (move | figures for move in moves or [{"action": "none"}]),
        *("action", "source", "target", "armies", "before", "after"),
    )


def sentence(guard: Guard) -> str:
    deed = f"break {guard.continent}" if guard.continent else f"eliminate {guard.player}"
    settings, before, after = with_settings(guard.position.rules), guard.before, guard.after
    chance = f"greatest chance to {deed}{settings}{',' * bool(settings)}"
    if is_already_safe(guard):
        subject = guard.continent or guard.player
        if after == 0:
            return f"{subject} is already safe: with these armies, nobody can {deed} next turn."
        return f"{subject} is already safe: the {chance} is {percent(after)} as it is."
    result = percent(after) + f" ({guard.opponent})" * bool(guard.opponent)
    if abs(after - before) < SLIGHT / 2:
        return f"Nothing was found that helps: the {chance} stays {result}."
    if after > before:  # The set that was traded made the opponents' worth more.
        return (
            f"Nothing was found that helps: the {chance} rises from {percent(before)} to {result}."
        )
    lead = "Little was found that helps: the" if after > _HARDLY_LESS * before else "The"
    return f"{lead} {chance} falls from {percent(before)} to {result}."


def is_already_safe(guard: Guard) -> bool:
    """Return whether the threat is small, and the guard makes no move against it."""
    return guard.after < SMALL_GAIN and not (guard.reinforce or guard.fortify)


def steps(guard: Guard) -> list[str]:
    if is_already_safe(guard):
        return [
            first_moves(guard.reinforcements, guard.move_in, {}) or "No move is needed to guard it."
        ]
    placed = first_moves(guard.reinforcements, guard.move_in, guard.reinforce)
    found = [placed] if placed else []
    if move := guard.fortify:
        verb = "Then move" if found else "Move"
        return [*found, f"{verb} {armies(move.armies)} from {move.source} to {move.target}."]
    if guard.position.game.fortify == "none":
        return [*found, "This game has no fortifying move."]
    return [*found, "No fortifying move was found to help."]


def caution(opening: Opening) -> str:
    return (
        f"This opens another door: the chance to {opening.kind} {opening.name} rises from "
        f"{percent(opening.before, 0)} to {percent(opening.after, 0)} ({opening.opponent})."
    )


def notes(guard: Guard) -> list[str]:
    if is_already_safe(guard):
        return [FLOOR] if guard.after else []
    position = guard.position
    raises_sets = guard.reinforcements.sets > 0 and position.game.sets == "progressive"
    traded = "Trading your set makes the next one worth more, and that is counted."
    return [*[traded] * raises_sets, f"This is the best guard found, with no attack. {FLOOR}"]
