"""A guard in words."""

from .._advice.threats.guard import Guard, Opening
from .._core.chances import percent
from .style import Lines, Rows, Style, records
from .threats import FLOOR
from .turn import first_moves
from .words import armies, unlisted_note, with_settings

_SLIGHT, _HARDLY_LESS = 0.001, 0.99


def text(guard: Guard, style: Style) -> Lines:
    yield from [*style.heading(sentence(guard)), *style.caution(unlisted_note(guard._position)), ""]
    if guard.before < _SLIGHT and (guard.reinforce or guard.fortify):
        yield from style.wrap("Your armies may do more good elsewhere. Otherwise:", "  ")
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
    settings, before, after = with_settings(guard._position.rules), guard.before, guard.after
    chance = f"greatest chance to {deed}{settings}{',' * bool(settings)}"
    if before == 0:
        return f"No guard is needed: with these armies, nobody can {deed} next turn."
    if before < _SLIGHT:
        return f"There is little to guard against: the {chance} is {percent(before)} as it is."
    result = percent(after) + f" ({guard.opponent})" * bool(guard.opponent)
    if abs(after - before) < _SLIGHT / 2:
        return f"Nothing was found that helps: the {chance} stays {result}."
    if after > before:  # The set that was traded made the opponents' worth more.
        return (
            f"Nothing was found that helps: the {chance} rises from {percent(before)} to {result}."
        )
    lead = "Little was found that helps: the" if after > _HARDLY_LESS * before else "The"
    return f"{lead} {chance} falls from {percent(before)} to {result}."


def steps(guard: Guard) -> list[str]:
    placed = first_moves(guard._supply, guard.move_in, guard.reinforce)
    found = [placed] if placed else []
    if move := guard.fortify:
        verb = "Then move" if found else "Move"
        return [*found, f"{verb} {armies(move.armies)} from {move.source} to {move.target}."]
    if guard._position.game.fortify == "none":
        return [*found, "This game has no fortifying move."]
    return [*found, "No fortifying move was found to help."]


def caution(opening: Opening) -> str:
    return (
        f"This opens another door: the chance to {opening.kind} {opening.name} rises from "
        f"{percent(opening.before, 0)} to {percent(opening.after, 0)} ({opening.opponent})."
    )


def notes(guard: Guard) -> list[str]:
    position = guard._position
    raises_sets = guard._supply.sets > 0 and position.game.sets == "progressive"
    traded = "Trading your set makes the next one worth more, and that is counted."
    return [*[traded] * raises_sets, f"This is the best guard found, with no attack. {FLOOR}"]
