"""Chooses the new dice secrets of a backup's unfinished tournaments and games."""

from collections.abc import Mapping

from rentier.platform.key_folder import parse_key
from rentier.records.chain import parse_or_empty
from rentier.records.dice import derive
from rentier.records.keys import Keyring
from rentier.records.restores import renewed_secret
from rentier.v1.backup_pb2 import BackupHeader
from rentier.v1.game_pb2 import GameRecord
from rentier.v1.tournament_pb2 import TournamentRecord


def new_secrets(header: BackupHeader, first_entries: Mapping[str, bytes], now_ms: int) -> dict[str, bytes]:
    """By tournament. One keeps its dice if it has a seed, which promises those dice, or if its key is missing."""
    keys, secrets = Keyring([parse_key(key.pem, key.name) for key in header.host_keys]), {}
    for id_, entry in first_entries.items():
        opening = parse_or_empty(TournamentRecord, entry).opening
        if not opening.seeded and (key := keys.find(opening.host_key)):
            secrets[id_] = renewed_secret(key, id_, now_ms)
    return secrets


def new_game_secret(secrets: Mapping[str, bytes], first_entry: bytes) -> bytes | None:
    table = parse_or_empty(GameRecord, first_entry).opening.table
    return derive(secrets[table.tournament_id], table.dice_label) if table.tournament_id in secrets else None
