"""The options of `rentier simulate` and `rentier compare`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Option

from rentier.cli.options import Bots, Edition, IdleData, IdleServer, Json, Rules, Seed, Settings

MOST_GAMES = 10**7


@dataclass(frozen=True, kw_only=True)
class TableOptions:
    """Those that both commands take."""

    bot: Bots = None
    seed: Seed = None
    rules: Rules = "arena"
    edition: Edition = ""
    option: Settings = None
    jobs: Annotated[int, Option(min=1, max=256, metavar="N", help="How many processes.")] = 1
    data: IdleData = None
    server: IdleServer = None
    as_json: Json = False


@dataclass(frozen=True, kw_only=True)
class SimulateOptions(TableOptions):
    games: Annotated[int, Option(min=1, max=MOST_GAMES, metavar="N", help="How many games.")] = 100
    game: Annotated[
        int | None, Option(min=1, max=2 * MOST_GAMES, metavar="N", help="Play only this game of the seed, from 1.")
    ] = None
    same_dice: Annotated[bool, Option("--same-dice", help="Let each bot play the same dice from each seat.")] = False
    fixed_seats: Annotated[bool, Option("--fixed-seats", help="Keep the bots in the order of --bots.")] = False
    save: Annotated[Path | None, Option(metavar="DIR", help="Save each game's log in this folder.")] = None
    losses_of: Annotated[
        list[str] | None, Option(metavar="BOT", help="Save only the games that this bot did not win. Repeatable.")
    ] = None
    failures_of: Annotated[
        list[str] | None, Option(metavar="BOT", help="Save only the games in which this bot failed. Repeatable.")
    ] = None
    results: Annotated[Path | None, Option(metavar="FILE.parquet", help="Write a row for each seat of each game.")] = (
        None
    )
    events: Annotated[Path | None, Option(metavar="FILE.parquet", help="Write a row for each game event.")] = None
    decisions: Annotated[Path | None, Option(metavar="FILE.parquet", help="Write a row for each decision.")] = None


@dataclass(frozen=True, kw_only=True)
class CompareOptions(TableOptions):
    against: Annotated[str, Option(metavar="A,B,C", help="The bots that each version plays.")] = "buyer,cautious,trader"
    margin: Annotated[
        float, Option(metavar="POINTS", help="The least difference in win rate that matters, in percentage points.")
    ] = 3
    alpha: Annotated[float, Option(metavar="P", help="The chance of calling equal versions different.")] = 0.05
    beta: Annotated[float, Option(metavar="P", help="The chance of missing a difference of --margin.")] = 0.05
    max_games: Annotated[
        int, Option(min=2, max=MOST_GAMES, metavar="N", help="Stop undecided after this many games, of both versions.")
    ] = 20_000
