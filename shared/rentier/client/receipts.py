"""Checking the host's receipts as they come, and keeping them."""

import base64
import logging
import os
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from rentier.audit.receipts import ENDING
from rentier.files import at_home
from rentier.records.chain import is_unsigned_end
from rentier.records.codec import read_command
from rentier.records.ids import is_a_game_id
from rentier.records.receipts import read_receipt, receipt_of_a_seal
from rentier.v1.play_pb2 import Action, GameUpdate
from rentier.v1.receipt_pb2 import Claim

_OFF = "off"
_logger = logging.getLogger(__package__)


def folder_for(given: str | os.PathLike[str] | Literal[False] | None, data: Path | None = None) -> Path | None:
    """None if no receipts are to be kept."""
    if given is None:
        data = data or Path(os.environ.get("RENTIER_DATA") or "rentier-data")
        given = os.environ.get("RENTIER_RECEIPTS") or data / "receipts"
    return None if given is False or given == _OFF else at_home(Path(given)).absolute()


class ReceiptStore:
    """For one stream. Nothing that goes wrong with a receipt stops a game, and each kind of trouble is told once."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._keys_and_seats: dict[str, tuple[bytes, int]] = {}  # by game: the host's key, and the seat
        self._tails: dict[str, list[bytes]] = {}  # the last two entries of each game
        self._warned: set[str] = set()

    def take(self, accepted: Iterable[tuple[Action, bytes]], updates: Iterable[GameUpdate]) -> None:
        fresh: dict[str, list[bytes]] = defaultdict(list)
        for action, receipt in accepted:
            self._check(action, receipt)
            fresh[action.game_id] += filter(None, [receipt])
        for update in updates:
            fresh[update.game_id] += self._follow(update)
        for game_id, receipts in fresh.items():
            if receipts and is_a_game_id(game_id):  # it names the file
                self._append(self._folder / f"{game_id}{ENDING}", receipts)

    def _check(self, action: Action, receipt: bytes) -> None:
        key, claim = read_receipt(receipt) or (b"", None)
        host_key, seat = self._keys_and_seats.get(action.game_id, (key, claim and claim.seat))
        if claim is None or (key, claim.game_id) != (host_key, action.game_id):
            self._warn_once(
                "The host gave no valid receipt for a move in game %s, so it cannot be proved.", action.game_id
            )
        elif (claim.HasField("command") or claim.HasField("orders")) and not (
            claim.seat == seat and _is_same(claim, action)
        ):
            self._warn_once(
                "The host's receipt in game %s is for another move than the one that was sent.", action.game_id
            )

    def _follow(self, update: GameUpdate) -> list[bytes]:
        game_id = update.game_id
        if update.HasField("opening"):
            self._keys_and_seats[game_id] = update.opening.host_key, update.seat
        tail = self._tails[game_id] = [*self._tails.get(game_id, ()), *update.entries[-2:]][-2:]
        if not update.over:
            return []
        del self._tails[game_id]
        key, _ = self._keys_and_seats.pop(game_id, (b"", 0))
        is_sealed = len(tail) == 2 and not update.secret_withheld and not is_unsigned_end(tail[1])
        return [receipt_of_a_seal(tail[0], tail[1], key)] if is_sealed else []

    def _append(self, path: Path, receipts: list[bytes]) -> None:
        """A line begins with its break, so one that a crash has cut short spoils no other."""
        try:
            if not self._folder.is_dir():
                self._folder.mkdir(parents=True, exist_ok=True)
            with path.open("ab") as file:
                file.write(b"".join(b"\n" + base64.b64encode(receipt) for receipt in receipts))
        except OSError as error:
            self._warn_once("Receipts cannot be kept in %s: %s.", self._folder, error.strerror)

    def _warn_once(self, sentence: str, *figures: object) -> None:
        if sentence not in self._warned:
            self._warned.add(sentence)
            _logger.warning(sentence, *figures)


def _is_same(claim: Claim, action: Action) -> bool:
    try:
        return _content_of(claim) == _content_of(action)
    except ValueError:
        return False


def _content_of(message: Claim | Action) -> tuple[str, object]:
    if message.HasField("orders"):
        return message.command_id, message.orders
    return message.command_id, [read_command(command) for command in (message.command, *message.then)]
