"""Connects a player to a server, and enters or makes the game that their options name."""

import hashlib
import logging
import os
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

from rentier.client import Client
from rentier.client.receipts import folder_for
from rentier.domain.editions import find_edition, hosted_options
from rentier.errors import InputError
from rentier.files import at_home, write_whole
from rentier.platform.console import warn
from rentier.rules import Edition, load_edition
from rentier.server.location import data_folder
from rentier.text.words import fold


@dataclass(frozen=True)
class PlayerAccess:
    """How to reach the server."""

    server: str | None
    token: str | None
    tls: bool
    ca_file: Path | str | None  # empty for none, whatever RENTIER_TLS_CA_FILE says
    tls_name: str | None
    patience_s: float | None
    data: Path | None


@dataclass(frozen=True)
class GameOptions:
    """What to play."""

    code: str
    name: str
    join: str
    against: str
    rules: str
    clock: str
    max_rounds: int | None
    seed: int | None
    edition: Edition | None = None
    settings: Sequence[str] = ()

    def __post_init__(self) -> None:
        if (self.code or self.join) and self.shapes_a_game:
            raise InputError(
                "--against, --rules, --edition, --option, --clock, --max-rounds and --seed make a new game; "
                "--join and --code enter one."
            )
        if self.settings:  # so that a mistyped one starts no server
            hosted_options(self.rules or "arena", self.edition or load_edition(), self.settings)

    @property
    def shapes_a_game(self) -> bool:
        given = (self.against, self.rules, self.edition, self.settings, self.clock, self.max_rounds)
        return any(given) or self.seed is not None

    @property
    def registers(self) -> bool:
        return bool(self.code and self.name)


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        warn(record.getMessage())


def edition_called(name_or_file: str) -> Edition | None:
    return find_edition(name_or_file).edition if name_or_file else None


def connect(access: PlayerAccess, options: GameOptions) -> Client:
    if options.registers and access.token:
        raise InputError("--code with --name registers a new player, so leave out either --name or --token.")
    token = "" if options.registers else access.token or os.environ.get("RENTIER_TOKEN", "")
    if not (token.strip() or options.registers):
        raise InputError("Give a player's token as --token or RENTIER_TOKEN, or register with --code and --name.")
    if options.name and token:
        raise InputError("--name goes with --code; a token has its own name.")
    logger = logging.getLogger("rentier.client")
    logger.handlers, logger.propagate = [_Warnings()], False
    return Client(
        access.server,
        token,
        tls=access.tls,
        ca_file=access.ca_file,
        tls_name=access.tls_name,
        patience_s=access.patience_s,
        receipts=folder_for(None, access.data) or False,
    )


def enter(client: Client, access: PlayerAccess, options: GameOptions) -> str:
    """The event that the options or the token name, if any does."""
    if options.registers:
        return client.register(options.code, options.name, secret=_kept_secret(access, options))
    if event := options.join or ("" if options.code or options.shapes_a_game else client.event_id):
        return client.join(event, code=options.code)
    return client.join(code=options.code) if options.code else ""


def make_game(client: Client, options: GameOptions, against: str, clock: str, number: int = 0) -> str:
    bots = [name.strip() for name in (options.against or against).split(",") if name.strip()]
    if options.edition and not options.against:
        rivals = min(max(len(bots), options.edition.min_players - 1), options.edition.max_players - 1)
        bots = list(islice(cycle(bots), rivals))
    return client.create_game(
        bots,
        rules=options.rules or "arena",
        edition=options.edition or "",
        options=options.settings,
        clock=options.clock or clock,
        max_rounds=options.max_rounds or 0,
        seed=None if options.seed is None else f"{options.seed}/{number}",
    ).id


def _kept_secret(access: PlayerAccess, options: GameOptions) -> str:
    """It is on the disk before it is used, so that no crash can leave a seat that nobody can come back to."""
    label = hashlib.sha256(f"{options.code.strip()}/{fold(options.name)}".encode()).hexdigest()[:24]
    path = at_home(data_folder(access.data)) / "seats" / label
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, secrets.token_urlsafe().encode(), 0o600)
    return path.read_text().strip()
