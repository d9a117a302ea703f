"""Finding the command that was meant, and reporting what went wrong."""

import re
import sys
from types import ModuleType

import click
from click.shell_completion import CompletionItem, get_completion_class

from .. import __version__
from .._core.errors import Remedy, RiskError, explained, quoted
from .._core.names import suggestion
from .._core.questions import MAIN, OTHERS, ROWS
from . import advice, boards, games, lists, odds, turns
from .mistakes import explain_mistake
from .options import examples
from .output import abandon, complain, write

_HELP = """Exact odds and advice for the board game Risk.

\b
  risk serve                         the board, in your browser
  risk 20 10                         20 armies attack 10; 1 of them stays home
  risk turn game.csv --player blue   what to do this turn
  risk review log.txt                was it the dice, or the play?
"""
_WAYS_OUT = {
    Remedy.NAME_A_PATH: "For example: --via Alaska,Alberta",
    Remedy.LIST_TERRITORIES: '"risk map" lists the territories.',
    Remedy.LIST_MODIFIERS: '"risk modifiers" lists them all.',
    Remedy.OPEN_AS_GAME: 'Give it to "risk review", or pick a turn with "risk convert --turn".',
    Remedy.OPEN_AS_LOG: 'Give it to "risk luck".',
    Remedy.OPEN_AS_POSITION: 'Give it to "risk turn" or "risk path".',
    Remedy.TRY_A_PATH: '"risk path" can work out a route you name.',
    Remedy.USE_FAIR_DICE: "That is --fair.",
}


class _Risk(click.Group):
    """A group in which the battle needs no command word, and options may come first."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # A true minus sign keeps "-3" from being taken for an option.
        args = [re.sub(r"^-(?=\.?\d)", "\u2212", arg) for arg in args]
        if " ".join(args[1:2]).lower() in ("v", "vs") and args[0][-1:].isdecimal():
            del args[1]  # As our own answers write it: "20 v 10".
        if not args:
            return super().parse_args(ctx, [] if ctx.resilient_parsing else ["--help"])
        index = next(iter(self._words(args)), None)
        word = None if index is None else args[index]
        if index is not None and word in self.commands:
            name = args.pop(index)
            words = " ".join(args[i] for i in self._words(args))
            ranged = word == "need" and re.fullmatch(r"\d+(-|\.\.)\d+(:\d+)?", words)
            args.insert(0, "curve" if ranged else name)
        elif "-s" in args:
            args = ["rolls", *(arg for arg in args if arg != "-s")]
        elif word == "help":
            args = [*args[1:2], "--help"]
        elif (
            word
            and word.isalpha()
            and (hint := suggestion(word, self.commands))
            and not ctx.resilient_parsing
        ):
            raise RiskError(f"There is no command called {quoted(word)}.{hint}")
        elif "--version" in args:
            args = ["--version"]
        elif word or not {"-h", "--help"}.intersection(args):
            args = ["assault" if self._adds_stacks(args) else "battle", *args]
        return super().parse_args(ctx, args)

    def _adds_stacks(self, args: list[str]) -> bool:
        """Return whether a "+" joins two numbers. In "risk 20 +10" it is only a sign."""
        words = [args[index] for index in self._words(args)]
        return bool(re.search(r"\d *\+ *\d", (" " if len(words) > 2 else "|").join(words)))

    def _words(self, args: list[str]) -> list[int]:
        """Return the indices of the arguments that are neither an option nor an option's value."""
        valued = {
            name
            for command in self.commands.values()
            for option in command.params
            if isinstance(option, click.Option) and not option.is_flag
            for name in option.opts
        }
        after = [None, *args]
        return [i for i, arg in enumerate(args) if arg[:1] != "-" and after[i] not in valued]

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        """Return completions, which include a battle's options, as those need no command word."""
        found = super().shell_complete(ctx, incomplete)
        if incomplete.startswith("-"):
            found += odds.battle.shell_complete(click.Context(odds.battle), incomplete)
        return list({item.value: item for item in found}.values())

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Write the commands first, and only name the few options, so that help fits a screen."""
        with formatter.section("Commands"):
            main = (self.commands[row.name] for row in MAIN)
            formatter.write_dl(
                [(str(command.name), command.get_short_help_str(80)) for command in main]
            )
        with formatter.section("More"):
            names = {kind: ", ".join(row.name for row in rows) for kind, rows in OTHERS.items()}
            formatter.write_dl(list(names.items()))
        formatter.write_paragraph()
        formatter.write_text('"risk COMMAND --help" says more. "risk --version" gives the version.')


@click.command(epilog=examples('eval "$(risk completion bash)"', "risk completion fish | source"))
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    """Print the script that completes "risk" in a shell.

    In zsh, completion must be turned on first: autoload -Uz compinit && compinit
    """
    script = get_completion_class(shell)
    assert script
    write(script(risk, {}, "risk", "_RISK_COMPLETE").source())


def _commands(*modules: ModuleType) -> list[click.Command]:
    """Return the command for each row of the table, from whichever module defines it."""
    defined = [completion, *(value for module in modules for value in vars(module).values())]
    named = {value.name: value for value in defined if isinstance(value, click.Command)}
    return [named[row.name] for row in ROWS]


risk = _Risk(
    "risk",
    commands=_commands(advice, boards, games, lists, odds, turns),
    help=_HELP,
    options_metavar="",
    subcommand_metavar="ATTACKERS DEFENDERS | COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
click.option("-s", is_flag=True, expose_value=False, help='Short for "risk rolls".')(risk)
click.version_option(__version__, prog_name="risk", message="%(prog)s %(version)s")(risk)


def run(args: list[str]) -> int:
    """Run the command, and return its exit status."""
    try:
        return int(risk.main(args, "risk", standalone_mode=False, windows_expand_args=False) or 0)
    except click.Abort:
        return 130
    except click.UsageError as error:
        complain(explain_mistake(error, args))
    except RiskError as error:
        complain(explained(error, _WAYS_OUT))
    except OSError as error:  # Files have their own messages, so this is most likely the output.
        abandon(sys.stdout)
        complain(f"Cannot write the answer: {error.strerror or error}.")
    return 2
