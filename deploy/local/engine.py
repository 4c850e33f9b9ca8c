"""Whether there is a Docker engine to use."""

import shutil
import subprocess


def docker_answers() -> bool:
    """A client alone does not count. The client is asked, since it knows which engine the user has chosen."""
    docker = shutil.which("docker")
    if docker is None:
        return False
    try:
        return subprocess.run([docker, "version"], capture_output=True, timeout=20).returncode == 0
    except subprocess.TimeoutExpired:
        return False
