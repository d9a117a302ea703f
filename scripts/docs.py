"""Write the part of docs/commands.md that comes from the help. Run it with .venv/bin/python."""

from collections import Counter
from pathlib import Path
from textwrap import fill, indent

import click

from riskodds._cli.app import risk

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"
HEADING = "## Shared options"
"""The page is written by hand down to here."""
_SHARED_BY = 3


def reference() -> str:
    """Each command's help, with the options that several share described only once."""
    top = click.Context(risk, info_name="risk", terminal_width=96, **risk.context_settings)
    contexts = [click.Context(command, top, name) for name, command in risk.commands.items()]
    uses = Counter(option for context in contexts for option in _options(context))
    shared = [option for option, commands in uses.items() if commands >= _SHARED_BY]
    formatter = top.make_formatter()
    formatter.write_dl(shared)
    parts = [f"{HEADING}\n\n```text\n{formatter.getvalue()}```\n"]
    parts += [_section(context, shared) for context in contexts]
    return PAGE.read_text(encoding="utf-8").partition(HEADING)[0] + "\n".join(parts)


def _options(context: click.Context) -> list[tuple[str, str]]:
    options = (one for one in context.command.params if isinstance(one, click.Option))
    return list(filter(None, (option.get_help_record(context) for option in options)))


def _section(context: click.Context, shared: list[tuple[str, str]]) -> str:
    command, formatter, options = context.command, context.make_formatter(), _options(context)
    command.format_usage(context, formatter)
    command.format_help_text(context, formatter)
    if options:
        with formatter.section("Options"):
            if own := [option for option in options if option not in shared]:
                formatter.write_dl(own)
            if names := [name.split()[0] for name, words in options if (name, words) in shared]:
                text = fill(f"Shared: {' '.join(names)}", 94, break_on_hyphens=False)
                formatter.write(indent(text, "  ") + "\n")
    command.format_epilog(context, formatter)
    return f"## risk {command.name}\n\n```text\n{formatter.getvalue()}```\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
