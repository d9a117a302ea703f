"""Players as the command names them: built in, FILE.py:function, or cmd:COMMAND."""

import os
import shlex
import shutil
import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

from .._core.errors import RiskError, located, quoted
from .._core.names import listing, suggestion
from .._game.referee import Player, crash_of
from .programs import Program
from .simple import greedy, random
from .strong import strong

BUILT_IN: dict[str, Player] = {"random": random, "greedy": greedy, "strong": strong}
DEFAULT = "strong"


def player_named(name: str, timeout: float) -> Player:
    """The player that `name` means. A file is run now, and a program when it is first asked."""
    if name in BUILT_IN:
        return BUILT_IN[name]
    if name.startswith("cmd:"):
        return Program(_command(name.removeprefix("cmd:")), timeout)
    file, _, function = name.rpartition(":")
    if file.endswith(".py"):
        with located(file):
            return _function_in(Path(file), function)
    kinds = listing([*BUILT_IN, "FILE.py:function", "cmd:COMMAND"])
    hint = suggestion(name, BUILT_IN) or f" A player is {kinds}."
    raise RiskError(f"There is no player called {quoted(name)}.{hint}")


def _command(line: str) -> list[str]:
    try:
        words = shlex.split(line, posix=os.name == "posix")
    except ValueError:
        raise RiskError(f"The command {quoted(line)} has a quote that is not closed.") from None
    if not words or not shutil.which(words[0]):
        raise RiskError(f"There is no program called {quoted(words[0] if words else '')} to run.")
    return words


def _function_in(file: Path, function: str) -> Player:
    if not file.is_file():
        raise RiskError("There is no such file. Check its name and folder.")
    spec = spec_from_file_location(f"player_{file.stem}", file)
    assert spec
    assert spec.loader
    module = sys.modules[spec.name] = module_from_spec(spec)
    # As when Python runs the file itself, it can import those beside it.
    if (folder := str(file.resolve().parent)) not in sys.path:
        sys.path.append(folder)
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise RiskError(f"It failed as it was loaded: {crash_of(error)}") from None
    player: Player | None = getattr(module, function, None)
    if not callable(player):
        hint = suggestion(function, [name for name, it in vars(module).items() if callable(it)])
        raise RiskError(f"It has no function called {quoted(function)}.{hint}")
    return player
