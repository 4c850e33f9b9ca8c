"""Whether a sandbox can be made here. The trial has a process of its own, since `sandboxed` allows no thread."""

import os
import shutil
import subprocess
import sys

from rentier.runner.sandbox.mounts import view_of
from rentier.runner.sandbox.system import system_files

_INSTALL = "bubblewrap 0.8 or later (`apt install bubblewrap` or `dnf install bubblewrap`)"


def obstacle() -> str:
    """A clause that says why not, and what to do. Empty if a sandbox can be made."""
    if sys.platform != "linux":
        return f"it needs Linux with {_INSTALL}, which a virtual machine can provide"
    if not shutil.which("bwrap"):
        return f"there is no bwrap on the PATH; install {_INSTALL}"
    environment = {"PATH": os.environ.get("PATH", os.defpath), "PYTHONPATH": os.pathsep.join(sys.path)}
    trial = subprocess.run([sys.executable, "-S", "-P", "-m", __name__], capture_output=True, env=environment)
    if trial.returncode == 0:
        return ""
    cause = trial.stderr.decode(errors="replace").strip().partition("\n")[0].removesuffix(".")
    return f"a trial failed ({cause}); it needs {_INSTALL} and the right to make user namespaces"


def _try_one() -> int | str:
    from rentier.runner.sandbox.launch import sandboxed

    try:
        with sandboxed(["/bin/sh", "-c", ":"], os.environ, view_of(*system_files()), "127.0.0.1:7600", 2) as process:
            return process.wait()
    except subprocess.SubprocessError:
        return "no user namespace can be made"
    except OSError as error:
        return str(error)


if __name__ == "__main__":
    sys.exit(_try_one())
