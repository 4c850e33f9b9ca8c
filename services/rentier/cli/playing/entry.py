"""Connects a player to a server, and enters or makes the game that their options name."""

import logging
import os
from itertools import cycle, islice

from rentier.cli.playing.options import PlayerOptions
from rentier.cli.playing.seats import kept_secret
from rentier.client import Client
from rentier.client.receipts import folder_for
from rentier.domain.editions.choosing import hosted_options
from rentier.domain.editions.finding import find_edition
from rentier.errors import InputError
from rentier.platform.console import warn
from rentier.rules import Edition, load_edition


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        warn(record.getMessage())


def check_game_options(options: PlayerOptions) -> Edition | None:
    """Returns the edition that they name. It comes first, so that a mistyped option starts no server."""
    edition = find_edition(options.edition).edition if options.edition else None
    if (options.code or options.join) and options.shapes_a_game:
        raise InputError(
            "--against, --rules, --edition, --option, --clock, --max-rounds and --seed make a new game; "
            "--join and --code enter one."
        )
    if options.option:
        hosted_options(options.rules or "arena", edition or load_edition(), options.option)
    return edition


def connect(options: PlayerOptions, *, plain: bool = False) -> Client:
    """`plain` ignores every TLS setting."""
    if options.registers and options.token:
        raise InputError("--code with --name registers a new player, so leave out either --name or --token.")
    token = "" if options.registers else options.token or os.environ.get("RENTIER_TOKEN", "")
    if not (token.strip() or options.registers):
        raise InputError("Give a player's token as --token or RENTIER_TOKEN, or register with --code and --name.")
    if options.name and token:
        raise InputError("--name goes with --code; a token has its own name.")
    logger = logging.getLogger("rentier.client")
    logger.handlers, logger.propagate = [_Warnings()], False
    return Client(
        options.server,
        token,
        tls=options.tls and not plain,
        ca_file="" if plain else options.ca_file,
        tls_name=options.tls_name,
        patience_s=options.patience,
        receipts=folder_for(None, options.data) or False,
    )


def enter(client: Client, options: PlayerOptions) -> str:
    """The event that the options or the token name, if any does."""
    if options.registers:
        return client.register(options.code, options.name, secret=kept_secret(options.data, options.code, options.name))
    if event := options.join or ("" if options.code or options.shapes_a_game else client.event_id):
        return client.join(event, code=options.code)
    return client.join(code=options.code) if options.code else ""


def make_game(
    client: Client, options: PlayerOptions, edition: Edition | None, against: str, clock: str, number: int = 0
) -> str:
    bots = [name.strip() for name in (options.against or against).split(",") if name.strip()]
    if edition and not options.against:
        rivals = min(max(len(bots), edition.min_players - 1), edition.max_players - 1)
        bots = list(islice(cycle(bots), rivals))
    return client.create_game(
        bots,
        rules=options.rules or "arena",
        edition=edition or "",
        options=options.option or (),
        clock=options.clock or clock,
        max_rounds=options.max_rounds or 0,
        seed=None if options.seed is None else f"{options.seed}/{number}",
    ).id
