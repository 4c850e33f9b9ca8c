"""Generated passwords, so that no cluster has a default one."""

import secrets
from pathlib import Path

from rentier.files import write_whole


def kept_password(file: Path) -> str:
    """The password in `file`, which is made on first use. It needs no quoting in a URL."""
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(file, secrets.token_hex(24).encode(), mode=0o600)
    return file.read_text().strip()
