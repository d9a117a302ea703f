"""Commands for maps, files and the board in the browser."""

import threading
from typing import Any

import click

import riskodds

from .._core.counts import count
from .._core.errors import RiskError, printable
from .._core.result import Result
from .options import EDITION, FILE, GAME, READING, Choices, Count, examples, question, with_options
from .output import tell, tell_as_code, warning, write

_PORT = 8042


@question(
    "map",
    click.argument("file", required=False, type=FILE),
    *READING,
    epilog=examples("risk map", "risk map examples/archipelago.map"),
)
def show_map(choices: Choices, file: str | None) -> Result:
    """A map's territories, continents and borders.

    FILE is a Conquest or Domination .map file, or a scenario. Without it, the classic board.
    """
    if file and choices.map_file:
        raise RiskError("Give one map: FILE or --map, not both.")
    return choices.map() or riskodds.load_map(file, encoding=choices.encoding)


@click.command(
    epilog=examples(
        "risk convert examples/north-america.json position.csv",
        "risk convert examples/position.csv",
        "risk convert examples/position.csv game.json --cards green=4 --sets-traded 3",
        "risk convert examples/game.json turn.json --turn 12",
        "risk convert examples/game.json game.map",
    )
)
@click.argument("file", type=FILE)
@click.argument("target", required=False, type=FILE)
@click.option("--address", metavar="URL", help="Where the link points, such as a published site.")
@click.option("--turn", type=Count("--turn"), help="Of a whole game, the start of turn N.")
@with_options(*READING, EDITION, *GAME)
def convert(
    file: str, target: str | None, address: str | None, turn: int | None, **given: Any
) -> None:
    """Save a position in another form, or print its link.

    TARGET ends in .json for the whole scenario, or in .csv or .tsv for the position alone. From a
    .map file, that is an empty position to fill in. What TARGET held is kept in a copy beside it.
    With .map, it saves the map alone, such as the one that was guessed for a log, to correct and
    give back with --map. Without TARGET, print a link to the board.
    """
    if target and address:
        raise RiskError("--address is for a link. Leave out TARGET to print one.")
    choices = Choices(**given)
    with warning():
        if target and target.lower().endswith(".map"):
            from .._files.files import load_any_map

            board = load_any_map(file, map=choices.map(), encoding=choices.encoding)
            scenario = riskodds.Scenario(map=board)
        else:
            scenario = choices.changed(choices.load(file, turn))
        if target is None:
            write(riskodds.scenario_link(scenario, address=address or f"http://127.0.0.1:{_PORT}/"))
        else:
            kept = riskodds.save_scenario(scenario, target)
            tell(f"Saved {printable(target)}.")
            if kept:
                tell(f"What it held before is kept in {printable(str(kept))}.")


@click.command(
    epilog=examples(
        "risk serve", "risk serve examples/north-america.json", "risk serve --host 0.0.0.0"
    )
)
@click.argument("file", required=False, type=FILE)
@click.option(
    "--port", type=Count("--port"), help=f"0 picks any. By default {_PORT}, or the next free one."
)
@click.option(
    "--host", default="127.0.0.1", help="The address to listen on; 0.0.0.0 lets a phone in."
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@with_options(*READING, EDITION)
def serve(file: str | None, port: int | None, host: str, no_browser: bool, **given: Any) -> None:
    """The board in a browser.

    FILE is a scenario, a position or a map to open.
    """
    choices = Choices(**given)
    with warning():
        if file is not None:
            opening = choices.changed(choices.load(file))
        elif choices.map_file or choices.edition:
            opening = choices.changed(riskodds.Scenario(map=choices.map() or riskodds.load_map()))
        else:
            opening = None
    ports = range(_PORT, _PORT + 50) if port is None else [count(port, "--port", most=65_535)]

    import webbrowser

    from .._web.server import listen, phone_urls, run, url_of

    listener = listen(host, ports)
    url = url_of(listener)

    def announce() -> None:
        write(url)
        for index, other in enumerate(phone_urls(listener)):
            tell(f"On a phone on the same network: {other}")
            if not index:
                tell_as_code(other)
        tell("The board is running. Press Ctrl-C to stop it.")
        if not no_browser:
            # A text browser would not return until it was closed.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    run(listener, host, opening, announce)
