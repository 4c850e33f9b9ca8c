"""Reads and makes host keys on disk: one PEM file each, whose names sort from oldest to newest."""

import re
import secrets
from datetime import UTC, datetime
from pathlib import Path

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rentier.errors import InputError
from rentier.files import write_whole
from rentier.records.keys import HostKey, Keyring


def has_keys(folder: Path) -> bool:
    return any(folder.glob("*.pem"))


def load_keys(folder: Path) -> Keyring:
    """Makes the first key if there is none. The caller sees to it that no other process does so meanwhile."""
    if not has_keys(folder):
        add_key(folder)
    return read_keys(folder)


def read_keys(folder: Path) -> Keyring:
    if not (paths := sorted(folder.glob("*.pem"))):
        raise InputError(
            f"There is no host key in {folder}; name its folder with RENTIER_KEYS, or restore it from a backup. "
            "For a new cluster, run `rentier keys`."
        )
    return Keyring([parse_key(path.read_bytes(), str(path)) for path in paths])


def ensure_secret(path: Path) -> None:
    """Makes the cluster's secret if there is none."""
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(path, f"{secrets.token_hex(32)}\n".encode(), mode=0o600)


def add_key(folder: Path) -> HostKey:
    """The file is named after the time and the key, so that it sorts after a lost key's and never has its name."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    key = Ed25519PrivateKey.generate()
    pem = key.private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    names = (re.match(r"host-([0-9]{14})-", path.name) for path in folder.glob("*.pem"))
    # It must sort last even if the clock has been set back.
    number = max([int(f"{datetime.now(UTC):%Y%m%d%H%M%S}"), *(int(name[1]) + 1 for name in names if name)])
    made = HostKey(key)
    write_whole(folder / f"host-{number}-{made.public.hex()[:8]}.pem", pem, mode=0o600)
    return made


def parse_key(pem: bytes, name: str) -> HostKey:
    try:
        key = serialization.load_pem_private_key(pem, password=None)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PrivateKey):
        raise InputError(f"{name} is not an Ed25519 private key in PEM without a password.")
    return HostKey(key)
