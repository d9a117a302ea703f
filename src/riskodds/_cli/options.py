"""Options that mean the same wherever they apply, gathered into one `Choices`."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

import riskodds

from .._board.winning import WAYS_TO_WIN
from .._combat.tactics import ALL_OUT, NAMED_RULES, Tactics
from .._core.counts import parse_count
from .._core.errors import RiskError, quoted
from .._core.names import listing
from .._core.questions import QUESTIONS
from .._core.result import Result
from .._dice.editions import EDITIONS, FORTIFYING, SETS, TRADING_AT, edition_rules
from .._dice.modifiers import NAMED, parse_modifiers, shifts_by_one
from .._dice.rules import BALANCED, FAIR, Rules
from .._report import as_csv, as_json, as_text
from .output import progress, tell, terminal_style, warning, write

if TYPE_CHECKING:
    from .._board.map import Map

Decorator = Callable[[Any], Any]


class Count(click.ParamType[int]):
    """A whole number, which `what` names in errors. The library judges its range."""

    name = "n"

    def __init__(self, what: str) -> None:
        self.what = what

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        try:
            return parse_count(str(value).removesuffix(","), self.what)
        except RiskError as error:
            if ctx and ctx.resilient_parsing:
                return 0
            if modifiers := str(value).partition(":")[2]:
                raise RiskError(f"{error} For a modifier, add --with {modifiers[:60]}.") from None
            raise


def _starting(*words: str) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    """Return what completes an option in a shell, with those of the words that start as typed."""
    return lambda _ctx, _param, typed: [word for word in words if word.startswith(typed)]


FILE = click.Path(readable=False)
"""Completes as a file name. The library says what is wrong with one that cannot be read."""

VIA = click.option(
    "--via", multiple=True, metavar="T1,T2,...", help="The path on FILE, start first."
)
EDITION = click.option(
    "--edition",
    metavar="NAME",
    shell_complete=_starting(*EDITIONS),
    help='Play by an edition; "risk editions" lists them. Other options override it.',
)
DICE = [
    EDITION,
    click.option(
        "--with",
        "modifiers",
        multiple=True,
        metavar="MODIFIER",
        shell_complete=_starting(*NAMED, *shifts_by_one("+"), *shifts_by_one("-")),
        help='Add a modifier, such as bunker. Repeatable; "risk modifiers" lists them.',
    ),
    click.option(
        "--attack-dice", type=Count("--attack-dice"), help="The most dice to attack with."
    ),
    click.option(
        "--defend-dice", type=Count("--defend-dice"), help="The most dice to defend with."
    ),
    click.option("--attack-faces", metavar="8,6,6", help="Faces on each attacking die."),
    click.option("--defend-faces", metavar="8,8", help="Faces on each defending die."),
]
RULES = [
    *DICE,
    click.option(
        "--balanced/--fair",
        default=None,
        help="Balanced Blitz, the default dice of RISK: Global Domination; or fair dice.",
    ),
]
UNLISTED_BALANCED = click.option("--balanced", is_flag=True, hidden=True)
"""For commands where it changes nothing, or where the library can say why it does not apply."""

TACTICS = [
    click.option(
        "--while",
        "attack_while",
        metavar="RULE",
        shell_complete=_starting("2+", "3+", "4+", *NAMED_RULES),
        help="Roll only while: 2+ (the default), any N+, dice-advantage, equal-dice, more or "
        "at-least.",
    ),
    click.option("--leave", type=Count("--leave"), help="The garrison left on each territory (1)."),
    click.option(
        "--until",
        type=Count("--until"),
        help="Stop once the (last) territory is down to N defenders or fewer.",
    ),
]
_WAYS_TO_WIN = [way.example for way in WAYS_TO_WIN]
GAME_RULES = [
    click.option(
        "--sets",
        metavar="RULE",
        shell_complete=_starting(*SETS),
        help="What sets are worth: progressive, fixed, risiko, none, or a list such as 4,6,8.",
    ),
    click.option(
        "--sets-traded", type=Count("--sets-traded"), help="Sets traded so far, by all players."
    ),
    click.option(
        "--trade-at",
        metavar="CARDS",
        shell_complete=_starting(*TRADING_AT),
        help="The hand that must be traded at once after a kill: 6, 5 or none.",
    ),
    click.option(
        "--trade-after-kill/--no-trade-after-kill",
        default=None,
        help="Whether any set may be traded after a kill, even from 3 or 4 cards.",
    ),
    click.option(
        "--fortify-moves", type=Count("--fortify-moves"), help="Fortifying moves in a turn (1)."
    ),
    click.option(
        "--fortify",
        metavar="RULE",
        shell_complete=_starting(*FORTIFYING),
        help="How far armies may fortify: connected, adjacent or none.",
    ),
    click.option(
        "--win-by",
        metavar="WAY",
        shell_complete=_starting(*_WAYS_TO_WIN),
        help=f"How the game is won, such as {listing(_WAYS_TO_WIN)}.",
    ),
    click.option(
        "--capital-income", type=Count("--capital-income"), help="Armies a turn for each capital."
    ),
]
GAME = [
    click.option(
        "--cards",
        multiple=True,
        metavar="PLAYER=HAND",
        help="A hand, as in green=4 or blue=infantry,wild. Repeatable.",
    ),
    *GAME_RULES,
    click.option("--order", metavar="P1,P2,...", help="The order of play."),
]
ENCODING = click.option(
    "--encoding",
    metavar="NAME",
    shell_complete=_starting("utf-8", "windows-1250", "windows-1251", "shift-jis", "macroman"),
    help="The files' encoding, such as windows-1250, in place of a guess.",
)
_MAP = click.option("--map", "map_file", type=FILE, metavar="FILE", help="Play on this .map file.")
READING = [_MAP, ENCODING]
EXACT = click.option("--exact", is_flag=True, help="Give fractions too.")
ALL = click.option("--all", "every_row", is_flag=True, help="List every row, even on a terminal.")
_PLOT = click.option("--plot", type=FILE, metavar="FILE", help="Draw it, as PNG, SVG or PDF.")
_FORMATS = [
    click.option("--json", is_flag=True, help="Print JSON."),
    click.option("--csv", is_flag=True, help="Print CSV."),
]


@dataclass
class Choices:
    """What the shared options said. None is an option that was not given."""

    edition: str | None = None
    modifiers: tuple[str, ...] = ()
    attack_dice: int | None = None
    defend_dice: int | None = None
    attack_faces: str | None = None
    defend_faces: str | None = None
    balanced: bool | None = None
    attack_while: str | None = None
    leave: int | None = None
    until: int | None = None
    cards: tuple[str, ...] = ()
    sets: str | None = None
    sets_traded: int | None = None
    trade_at: str | None = None
    fortify: str | None = None
    win_by: str | None = None
    capital_income: int | None = None
    fortify_moves: int | None = None
    trade_after_kill: bool | None = None
    order: str | None = None
    map_file: str | None = None
    encoding: str | None = None
    exact: bool = False
    every_row: bool = False
    plot: str | None = None
    json: bool = False
    csv: bool = False
    stages: tuple[int, ...] = ()

    def rules(self) -> Rules:
        edition = "classic" if self.edition is None else self.edition
        return edition_rules(edition, **self._rule_changes())

    def tactics(self) -> Tactics:
        return Tactics(**self._given("attack_while", "leave", "until"))

    def map(self) -> "Map | None":
        if self.map_file is None:
            return None
        return riskodds.load_map(self.map_file, encoding=self.encoding)

    def load(self, file: str, turn: int | None = None) -> "riskodds.Scenario":
        """Return the scenario in `file`, as it was saved."""
        return riskodds.load_scenario(file, map=self.map(), encoding=self.encoding, turn=turn)

    def scenario(self, file: str, via: tuple[str, ...] = ()) -> "riskodds.Scenario":
        """Return the scenario in `file`, as the options change it."""
        scenario = self.load(file)
        if not scenario.territories:
            raise RiskError(
                f"{file[:200]} has no armies on it. "
                "If it is a map, give a position, and the map with --map."
            )
        return self.changed(scenario, via)

    def changed(
        self, scenario: "riskodds.Scenario", via: tuple[str, ...] = ()
    ) -> "riskodds.Scenario":
        """Return the scenario as the options change it."""
        from .._board.map import split_names
        from .._scenario.scenario import overridden

        return overridden(
            scenario,
            via=split_names(scenario.map, via) if via else None,
            rules=self._rule_changes(),
            tactics=self._given("attack_while", "leave", "until"),
            cards=dict(map(_player_and_hand, self.cards)),
            game=self.game_changes(),
            order=None if self.order is None else self.order.split(","),
        )

    def all_out(self, file: str) -> "riskodds.Scenario":
        """Return the scenario less its tactics, for a question in which they play no part."""
        return replace(self, attack_while=ALL_OUT.attack_while, until=0).scenario(file)

    def game_changes(self) -> dict[str, Any]:
        return self._given(
            *("edition", "sets", "sets_traded", "trade_at", "trade_after_kill"),
            *("fortify", "fortify_moves", "win_by", "capital_income"),
        )

    def _given(self, *keys: str) -> dict[str, Any]:
        """Return those of these options that were given, as keywords."""
        return {key: getattr(self, key) for key in keys if getattr(self, key) is not None}

    def _rule_changes(self) -> dict[str, Any]:
        changes = self._given("attack_dice", "defend_dice")
        changes["modifiers"] = parse_modifiers(",".join(self.modifiers))
        if self.balanced is not None:
            changes["dice"] = BALANCED if self.balanced else FAIR
        for key, faces in self._given("attack_faces", "defend_faces").items():
            option = f"--{key.replace('_', '-')}"
            changes[key] = [parse_count(number, option) for number in faces.split(",")]
        return changes


def _player_and_hand(text: str) -> tuple[str, str]:
    player, _, hand = text.rpartition("=")
    if not player.strip() or re.search(r"=.*[,;]", player):
        raise RiskError(
            f"--cards takes one player's hand, not {quoted(text)}. "
            "For example: --cards green=4 --cards blue=infantry,wild"
        )
    return player, hand


def examples(*lines: str) -> str:
    """Return the end of a command's help. The backspace tells Click not to wrap its lines."""
    return "\n  ".join(["\b\nExamples:", *lines])


def with_options(*options: Decorator) -> Decorator:
    """Return one decorator for all the options, which lists them in this order."""

    def decorate(command: Any) -> Any:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def question(
    name: str, *options: Decorator, epilog: str
) -> Callable[[Callable[..., Result]], click.Command]:
    """Make a command of a function that takes `Choices` and its own arguments to a result."""

    def make(answer: Callable[..., Result]) -> click.Command:
        @wraps(answer)
        def command(**given: Any) -> None:
            shared = given.keys() & Choices.__dataclass_fields__.keys()
            choices = Choices(**{key: given.pop(key) for key in shared})
            with warning() as warnings:
                _show(lambda: answer(choices, **given), choices, warnings)

        plot_options = [_PLOT] if QUESTIONS[name].plots else []
        with_options(*options, *plot_options, *_FORMATS)(command)
        return click.command(name, epilog=epilog)(command)

    return make


def _show(answer: Callable[[], Result], choices: Choices, warnings: Iterable[str]) -> None:
    """Work out the answer, print it in the chosen format, and save any plot."""
    if choices.json and choices.csv:
        raise RiskError("Choose --json or --csv, not both.")
    if choices.plot is not None:
        from .._report import plots

        plots.check_plot(choices.plot)
    with progress():
        result = answer()
        style = terminal_style(every_row=choices.every_row)._replace(stages=choices.stages)
        if choices.json:
            report: Iterable[str] = as_json(result, warnings)
        elif choices.csv:
            report = [as_csv(result, style).removesuffix("\n")]
        else:
            report = [as_text(result, style)]
        if choices.plot is not None:
            plots.save_plot(result, choices.plot)
    write(report, data=choices.csv)
    if choices.plot is not None:
        tell(f"Saved the plot as {click.format_filename(choices.plot)}.")
