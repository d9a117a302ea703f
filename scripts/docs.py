"""Write docs/commands.md from the real help. Run it with .venv/bin/python."""

from pathlib import Path

import click

from riskodds._cli.app import risk

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"


def reference() -> str:
    top = click.Context(risk, info_name="risk", terminal_width=96, **risk.context_settings)
    helps = {"risk": top} | {
        f"risk {name}": click.Context(command, top, name) for name, command in risk.commands.items()
    }
    sections = (f"## {name}\n\n```text\n{ctx.get_help()}\n```\n" for name, ctx in helps.items())
    return "\n".join(
        ["# Command reference\n\nWritten from `--help` by `scripts/docs.py`.\n", *sections]
    )


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
