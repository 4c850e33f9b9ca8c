"""The files in the data folder with which a player comes back as the same entrant."""

import hashlib
import secrets
from pathlib import Path

from rentier.files import at_home, write_whole
from rentier.server.backend import data_folder
from rentier.text.words import fold


def seat_file(data: Path | None, code_or_token: str, name: str) -> Path:
    label = hashlib.sha256(f"{code_or_token.strip()}/{fold(name)}".encode()).hexdigest()[:24]
    return at_home(data_folder(data)) / "seats" / label


def keep(path: Path, secret: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, secret.encode(), 0o600)


def kept_secret(data: Path | None, code: str, name: str) -> str:
    """It is on the disk before it is used, so that no crash can leave a seat that nobody can come back to."""
    if not (path := seat_file(data, code, name)).exists():
        keep(path, secrets.token_urlsafe())
    return path.read_text().strip()
