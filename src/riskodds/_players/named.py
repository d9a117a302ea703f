"""What a player's name on the command line means.

`greedy` is a built-in player, `bot.py:careful` is a function in a Python file, and
`cmd:node bot.js` is a command that starts a program.
"""

import os
import shlex
import shutil
import sys
from dataclasses import dataclass
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from .._core.errors import RiskError, located, quoted
from .._core.names import listing, suggestion
from .._game.referee import Player, describe_crash
from .raider import raider
from .simple import greedy, random
from .strong import strong
from .turtle import turtle

BUILT_IN: dict[str, Player] = {
    "random": random,
    "greedy": greedy,
    "turtle": turtle,
    "raider": raider,
    "strong": strong,
}
DEFAULT_PLAYER = "strong"
COMMAND_PREFIX = "cmd:"


@dataclass(frozen=True)
class Command:
    """The `words` that start a program. The first word is the program's full path."""

    words: tuple[str, ...]


@dataclass(frozen=True)
class FunctionInFile:
    """A function in a Python file that has not been run yet."""

    file: str
    function_name: str

    def load(self) -> Player:
        """Run a user's Python file in this process, and return the function that is their bot.

        If the file has no such function, the `RiskError` suggests a name that it does have.
        """
        with located(self.file):
            module = _run_as_module(Path(self.file))
            function: Player | None = getattr(module, self.function_name, None)
            if callable(function):
                return function
            known_names = [name for name, value in vars(module).items() if callable(value)]
            hint = suggestion(self.function_name, known_names)
            raise RiskError(f"It has no function called {quoted(self.function_name)}.{hint}")


def player_named(name: str) -> Player | FunctionInFile | Command:
    """Return the bot that a name given to `risk match` or `risk bot` means, or raise `RiskError`.

    "greedy" is a built-in player, "bot.py:careful" is a function in a file, and "cmd:node bot.js"
    is a program. None of a bot's own code is run yet.
    """
    if name in BUILT_IN:
        return BUILT_IN[name]
    if name.startswith(COMMAND_PREFIX):
        return _command_in(name.removeprefix(COMMAND_PREFIX))
    file, _, function_name = name.rpartition(":")
    if file.endswith(".py"):
        if not Path(file).is_file():
            raise RiskError("There is no such file. Check its name and folder.", place=(file,))
        return FunctionInFile(file, function_name)
    kinds = listing([*BUILT_IN, "FILE.py:function", "cmd:COMMAND"])
    hint = suggestion(name, BUILT_IN) or f" A player is {kinds}."
    raise RiskError(f"There is no player called {quoted(name)}.{hint}")


def _command_in(line: str) -> Command:
    """Return the command that starts a user's bot, from the text after "cmd:" in its name.

    The program is looked up now, so that a wrong name is an error before any game. Windows also
    needs the full path: it finds `bot.cmd` when it is asked where `bot` is, but not when it is
    asked to run `bot`.
    """
    program, *arguments = _words_in(line) or [""]
    path = shutil.which(program)
    if not path:
        raise RiskError(f"There is no program called {quoted(program)} to run.")
    return Command((path, *arguments))


def _words_in(line: str) -> list[str]:
    """Return the words of a command line, without the quotes that hold some of them together.

    It splits the command that starts a user's bot, since no shell is used to run it. For example,
    `node "my bot.js"` gives ["node", "my bot.js"].
    """
    reader = shlex.shlex(line, posix=True)
    reader.whitespace_split = True
    reader.commenters = ""
    if sys.platform == "win32":
        # Backslashes and apostrophes are ordinary there, as in C:\Users\O'Neill.
        reader.escape = ""
        reader.quotes = '"'
    try:
        return list(reader)
    except ValueError:
        raise RiskError(f"The command {quoted(line)} has a quote that is not closed.") from None


def _run_as_module(file: Path) -> ModuleType:
    """Run the Python file that holds a user's bot, and return it as a module.

    The file can import those beside it. If it crashes or exits as it loads, that becomes a
    `RiskError` which tells its author why.
    """
    spec = spec_from_file_location(f"player_{file.stem}", file)
    assert spec
    assert spec.loader
    module = module_from_spec(spec)
    sys.modules[spec.name] = module
    folder = os.fspath(file.resolve().parent)
    if folder not in sys.path:
        sys.path.append(folder)
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise RiskError(f"It failed as it was loaded: {describe_crash(error)}") from None
    return module
