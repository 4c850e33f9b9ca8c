"""A PostgreSQL server of the cluster's own, from this machine's programs, on the loopback interface."""

import shutil
import signal
from pathlib import Path

import psycopg

from deploy.local.account import Account
from deploy.local.child import Child, run_to_end
from deploy.local.errors import ClusterError
from deploy.local.passwords import kept_password
from deploy.local.ports import HOST, free_port, require_free

ROLE = DATABASE = "rentier"
_SETTINGS = {
    "listen_addresses": HOST,
    "unix_socket_directories": "",
    "max_connections": "200",
    "shared_buffers": "64MB",
    # In the data folder, where a killed server leaves nothing behind in the machine's shared memory.
    "dynamic_shared_memory_type": "mmap",
}


class LocalPostgres:
    """A server whose password, data and log (`postgres.log`) are in `folder`. The role in `url` is its superuser."""

    def __init__(self, folder: Path, port: int | None = None) -> None:
        self.folder = folder.absolute()
        self.port = port or free_port()
        self._password = kept_password(self.folder / "password")
        self.url = database_url(self._password, self.port)
        self.child = Child("PostgreSQL", self.folder / "postgres.log")
        self._account = Account(self.folder / "server")

    @property
    def pid(self) -> int:
        return self.child.pid

    def start(self) -> None:
        """Returns once it answers. After `kill` or `stop`, it comes back at the same address with the same data."""
        if self.child.running:
            return
        require_free(self.port, "PostgreSQL")
        programs = postgres_programs()
        data = self._account.enter() / "data"
        if not data.exists():
            self._initialise(programs, data)
        settings = [f"--{name}={value}" for name, value in {**_SETTINGS, "port": self.port}.items()]
        self.child.spawn([programs / "postgres", "-D", data, *settings], **self._account.process_options)
        self.child.wait_until(lambda: database_is_ready(self.url))

    def kill(self) -> None:
        self.child.kill()

    def stop(self) -> None:
        """Call it after a last `kill` too, since it brings the data back to `folder` if root had to lend it out."""
        # SIGTERM would wait for every client to leave.
        self.child.stop(signal.SIGINT)
        self._account.leave()

    def _initialise(self, programs: Path, data: Path) -> None:
        draft, password_file = data.with_name("draft"), data.with_name("password")
        shutil.rmtree(draft, ignore_errors=True)
        password_file.write_text(self._password)
        self._account.own(password_file)
        options = [f"--username={ROLE}", f"--pwfile={password_file}", "--auth=scram-sha-256"]
        # A collation that every system has. Syncing is left out because the projections can be rebuilt.
        options += ["--encoding=UTF8", "--locale=C", "--no-sync"]
        run_to_end("initdb", [programs / "initdb", *options, draft], **self._account.process_options)
        password_file.unlink()
        draft.rename(data)


def postgres_programs() -> Path:
    """The folder of initdb and postgres: the one on PATH, or else the newest in the place where Debian keeps them."""
    debian = sorted(Path("/usr/lib/postgresql").glob("[0-9]*/bin"), key=lambda folder: -float(folder.parent.name))
    on_path = [Path(initdb).resolve().parent] if (initdb := shutil.which("initdb")) else []
    for folder in (*on_path, *debian):
        if (folder / "initdb").exists() and (folder / "postgres").exists():
            return folder
    raise ClusterError(
        "Without a Docker engine, PostgreSQL's server must be installed (on Debian: postgresql), and there is no "
        "initdb on PATH or under /usr/lib/postgresql."
    )


def database_url(password: str, port: int) -> str:
    return f"postgresql://{ROLE}:{password}@{HOST}:{port}/{DATABASE}"


def database_is_ready(url: str) -> bool:
    """Whether the server answers. If it does, the database is made unless it is there."""
    try:
        with psycopg.connect(url, dbname="postgres", autocommit=True, connect_timeout=5) as connection:
            if not connection.execute("SELECT 1 FROM pg_database WHERE datname = %s", [DATABASE]).fetchone():
                connection.execute(f"CREATE DATABASE {DATABASE}")
    except psycopg.OperationalError:
        return False
    return True
