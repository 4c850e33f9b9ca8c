"""Starting a command in a sandbox."""

import json
import os
import shutil
import signal
import subprocess
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from rentier.runner.sandbox.linux import make_read_only
from rentier.runner.sandbox.mounts import FileView, real
from rentier.runner.sandbox.network import Forwarder, hosts_file, listen_inside
from rentier.runner.sandbox.seccomp import system_call_filter

SCRATCH_BYTES = 64 << 20
SHARED_MEMORY_BYTES = 16 << 20
OWN_PROCESSES = 2
"""bubblewrap's, which come before the command among the descendants of the caller."""

# The JVM writes to /tmp whatever TMPDIR says, so that is the scratch space.
_SCRATCH = "/tmp"
_HOME = "/tmp/sandbox-home"
_USER = 1000
_DEVICES = tuple(f"/dev/{name}" for name in ("null", "zero", "full", "random", "urandom", "tty"))
_ISOLATION = (
    *("--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL", "--die-with-parent"),
    *("--uid", str(_USER), "--gid", str(_USER), "--hostname", "sandbox"),
)


class Layout(NamedTuple):
    """What a sandbox has beside the files that it shows at their own paths."""

    mounts: Mapping[str, str] = {}  # by a path inside, the file or folder that is there, read-only
    folder: str = _HOME  # the working folder. Unless it is a mount, it is empty and can be written to
    scratch_bytes: int = SCRATCH_BYTES
    files: Sequence[int] = ()  # they stay open for the command
    hidden_memory: bool = True  # whether it may make memory that is neither a process's nor a folder's


USUAL_LAYOUT = Layout()


@contextmanager
def sandboxed(
    command: Sequence[str],
    environment: Mapping[str, str],
    view: FileView,
    address: str,
    output: int,
    prepare: Callable[[], None] = lambda: None,
    layout: Layout = USUAL_LAYOUT,
    stdin: int = subprocess.PIPE,
) -> Iterator["subprocess.Popen[bytes]"]:
    """Runs it in a new session, until it ends or the block is left. The caller must have no other thread.

    It sees the `view` and a scratch folder, and can connect to `address`, a HOST:PORT, if that is not empty. It prints
    to `output`. `prepare` is called in the new process, for limits. A death by signal N shows as the status 128 + N.
    """
    host, _, port = address.rpartition(":")
    host, bubblewrap = host.strip("[]"), shutil.which("bwrap") or "/usr/bin/bwrap"
    # The sandbox has the machine's own devices, and bubblewrap as /proc/1/exe. Their owner could change their modes.
    owned = [path for path in (*_DEVICES, bubblewrap) if Path(path).stat().st_uid == os.geteuid()]

    def before_bubblewrap() -> None:
        prepare()
        if owned:
            make_read_only(owned)

    with ExitStack() as stack:
        with ExitStack() as passing:
            passed, (news, news_inlet), (go_outlet, go) = _Passed(passing), os.pipe(), os.pipe()
            for ours in (news, go):
                stack.callback(os.close, ours)
            options = [*_ISOLATION, "--seccomp", passed.data(system_call_filter(layout.hidden_memory))]
            options += ["--info-fd", passed.file(news_inlet), "--block-fd", passed.file(go_outlet)]
            settings = {path: passed.data(text.encode()) for path, text in _settings(host).items()}
            options += _file_system(view, layout, settings)
            process = subprocess.Popen(
                [bubblewrap, "--args", passed.data(b"".join(os.fsencode(x) + b"\0" for x in options)), "--", *command],
                stdin=stdin,
                stdout=output,
                stderr=output,
                env={**environment, "HOME": _HOME, "TMPDIR": _HOME},
                pass_fds=[*passed.files, *layout.files],
                start_new_session=True,
                preexec_fn=before_bubblewrap,
            )
        forwarding = stack.enter_context(ExitStack())
        stack.callback(_end, process)
        if process.stdin:
            process.stdin.close()
        with open(news, closefd=False) as file:
            started = file.read()
        if started and address:  # if it has not started, bubblewrap says why
            listener = listen_inside(json.loads(started)["child-pid"], host, int(port))
            forwarding.enter_context(closing(Forwarder(listener, host, int(port))))
        with suppress(BrokenPipeError):
            os.write(go, b".")
        yield process


def _end(process: "subprocess.Popen[bytes]") -> None:
    """The sandbox's first process is in the group, and when that dies the kernel kills all the others."""
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def scratch_files(pid: int, layout: Layout) -> int:
    """How many files that process's sandbox holds. Its size bounds only their contents, but each takes memory too."""
    try:
        mounts = [os.statvfs(f"/proc/{pid}/root{folder}") for folder in (*_scratch_folders(layout), "/dev/shm")]
    except OSError:
        return 0
    sizes = layout.scratch_bytes, SHARED_MEMORY_BYTES  # until the sandbox is built, the folders are the machine's own
    return sum(each.f_files - each.f_ffree for each in mounts if each.f_blocks * each.f_frsize in sizes)


def _scratch_folders(layout: Layout) -> list[str]:
    return [_SCRATCH] if layout.folder in (_HOME, *layout.mounts) else [_SCRATCH, layout.folder]


def _settings(host: str) -> dict[str, str]:
    return {
        "/etc/passwd": f"program:x:{_USER}:{_USER}::{_HOME}:/bin/sh\n",
        "/etc/group": f"program:x:{_USER}:\n",
        "/etc/hosts": hosts_file(host),
        "/etc/nsswitch.conf": "passwd: files\ngroup: files\nhosts: files\n",
    }


def _file_system(view: FileView, layout: Layout, settings: Mapping[str, str]) -> list[str]:
    options = ["--proc", "/proc", "--dev", "/dev", "--size", str(SHARED_MEMORY_BYTES), "--tmpfs", "/dev/shm"]
    for folder in _scratch_folders(layout):
        options += ["--size", str(layout.scratch_bytes), "--tmpfs", folder]
    options += ["--dir", _HOME, "--chdir", layout.folder]
    # The folders that lead to what is shown would otherwise be a part of the scratch space.
    shown = [Path(path).parts for path in (*view.paths, *view.links, *view.folders)]
    covers = sorted({str(Path(*parts[:3])) for parts in shown if len(parts) > 3 and parts[1] == "tmp"})
    for folder in covers:
        options += ["--tmpfs", folder]
    for folder in view.folders:
        options += ["--dir", folder]
    for path in view.paths:
        if str(real(Path(path))) != path:
            raise OSError(f"{path} has been replaced by a link")
        options += ["--ro-bind-try", path, path]
    for inside, outside in layout.mounts.items():
        options += ["--ro-bind", outside, inside]
    for link, target in view.links.items():
        options += ["--symlink", target, link]
    for path, file in settings.items():
        options += ["--ro-bind-data", file, path]
    for folder in (*covers, "/proc", "/dev", "/"):
        options += ["--remount-ro", folder]
    return options


class _Passed:
    """Open files for bubblewrap, which are closed here once it has them."""

    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack
        self.files: list[int] = []

    def data(self, content: bytes) -> str:
        file = os.memfd_create("bwrap")
        os.pwrite(file, content, 0)
        return self.file(file)

    def file(self, file: int) -> str:
        self.files.append(file)
        self._stack.callback(os.close, file)
        return str(file)
