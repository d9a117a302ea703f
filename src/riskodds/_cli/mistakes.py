"""What to tell someone whose command line Click could not read."""

import click

from .._core.errors import printable
from .._core.questions import QUESTIONS
from . import odds

_TACTICS = ("--while", "--leave", "--until")
_FIRST_EXAMPLE = 2
"""Its line in a command's epilog, after Click's mark for plain lines and the heading."""


def explain_mistake(error: click.UsageError, args: list[str]) -> str:
    """Return what was wrong, an example that is right, and where to read more."""
    lines = [_cause(error, args)]
    if error.ctx and error.ctx.command.epilog:
        example = error.ctx.command.epilog.splitlines()[_FIRST_EXAMPLE]
        lines.append(f"Example: {example.strip()}")
    words = f"risk {error.ctx.command.name}" if error.ctx and error.ctx.parent else "risk"
    lines.append(f'"{words} --help" says more.')
    return "\n".join(lines)


def _cause(error: click.UsageError, args: list[str]) -> str:
    command = error.ctx.command if error.ctx else None
    match error:
        case click.MissingParameter(param=click.Argument() as argument):
            return f"{argument.human_readable_name.removesuffix('...')} is missing."
        case click.NoSuchOption(option_name=option) if command is odds.assault:
            if any(option in known.opts for known in odds.battle.params):
                return (
                    f"{option} goes with one battle, and not with an assault by several stacks, "
                    "in which each attacks to the end."
                )
        case click.NoSuchOption(option_name=option) if option in _TACTICS:
            question = QUESTIONS.get(str(command and command.name))
            why = question.why_no_tactics if question else ""
            return f"{option} goes with a battle, a path, need, table or curve. {why}".strip()
        case _ if command is odds.battle and _is_for_extra_arguments(error):
            numbers = " ".join(arg for arg in args if arg.isdecimal())
            return (
                f"A battle takes two numbers. For several territories, try: risk path {numbers}\n"
                "Several stacks are joined by a plus, as in: risk 15+15 20"
            )
    return printable(error.format_message())


def _is_for_extra_arguments(error: click.UsageError) -> bool:
    """Click has a subclass for every other mistake in a command's arguments."""
    return type(error) is click.UsageError
