"""The account that runs PostgreSQL, which refuses to run as root, and a folder that this account can reach."""

import os
import pwd
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from deploy.local.errors import ClusterError


class Account:
    """The user's own account, or for root an unprivileged one, with `home` as its folder.

    That account may be unable to enter the folders above `home`, such as /root, and opening them to it would expose
    whatever else they hold. Then the contents are lent to a folder in /var/tmp until `leave`. For as long as a link
    beside `home` points there, the lent copy is the true one, so an interruption at any step loses nothing.
    """

    def __init__(self, home: Path) -> None:
        self._home = home
        self._link = home.with_name(f"{home.name}-in-use")
        self._user = _unprivileged_user() if os.geteuid() == 0 else None

    @property
    def process_options(self) -> dict[str, Any]:
        """What `subprocess` needs to run a program under this account."""
        if self._user is None:
            return {}
        return {"user": self._user.pw_uid, "group": self._user.pw_gid, "extra_groups": [], "cwd": "/"}

    def enter(self) -> Path:
        """The folder to work in."""
        if self._link.exists():
            return self._link.resolve()
        self._home.mkdir(mode=0o700, parents=True, exist_ok=True)
        if self._user is None:
            return self._home
        self.own(self._home)
        if subprocess.run(["test", "-x", self._home], **self.process_options).returncode == 0:
            return self._home
        lent = Path(tempfile.mkdtemp(prefix="rentier-postgres-", dir="/var/tmp"))
        self._mirror(self._home, lent)
        self._link.unlink(missing_ok=True)
        self._link.symlink_to(lent)
        return lent

    def leave(self) -> None:
        if not self._link.exists():
            return
        lent = self._link.resolve()
        shutil.rmtree(self._home, ignore_errors=True)
        self._mirror(lent, self._home)
        self._link.unlink()
        shutil.rmtree(lent)

    def own(self, path: Path) -> None:
        if self._user is not None:
            os.chown(path, self._user.pw_uid, self._user.pw_gid, follow_symlinks=False)

    def _mirror(self, source: Path, target: Path) -> None:
        shutil.copytree(source, target, symlinks=True, dirs_exist_ok=True)
        for path in (target, *target.rglob("*")):
            self.own(path)


def _unprivileged_user() -> pwd.struct_passwd:
    for name in ("postgres", "nobody"):
        with suppress(KeyError):
            return pwd.getpwnam(name)
    raise ClusterError("PostgreSQL does not run as root, and there is no account called postgres or nobody.")
