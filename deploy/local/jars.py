"""Java, and the broker's jars, which Maven fetches once for each user."""

import hashlib
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from filelock import FileLock

from deploy.local.child import run_to_end
from deploy.local.errors import ClusterError

POM = Path(__file__).with_name("pom.xml")
_OLDEST_JAVA = 17


def java() -> str:
    needed = f"Without a Docker engine, Kafka needs Java {_OLDEST_JAVA} or later (on Debian: default-jre-headless)"
    program = shutil.which("java")
    if program is None:
        raise ClusterError(f"{needed}, and there is no java on PATH.")
    banner = subprocess.run([program, "-version"], capture_output=True, text=True).stderr
    version = re.search(r'version "((\d+)[^"]*)"', banner)
    if version is None:
        raise ClusterError(f"{needed}, and {program} does not tell its version.")
    if int(version[2]) < _OLDEST_JAVA:
        raise ClusterError(f"{needed}, and {program} is {version[1]}.")
    return program


def kafka_jars() -> Path:
    """The folder that holds them. It is named for the POM's contents, and appears only when it is complete."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "rentier"
    jars = cache / f"kafka-{hashlib.sha256(POM.read_bytes()).hexdigest()[:12]}"
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / "kafka.lock"):
        if not jars.exists():
            _fetch(jars)
    return jars


def _fetch(jars: Path) -> None:
    maven = shutil.which("mvn")
    if maven is None:
        raise ClusterError(
            "Without a Docker engine, Kafka is fetched by Maven (on Debian: maven), and there is no mvn on PATH."
        )
    with tempfile.TemporaryDirectory(dir=jars.parent) as scratch:
        draft = Path(scratch) / "jars"
        goal = ["dependency:copy-dependencies", "-DincludeScope=runtime", f"-DoutputDirectory={draft}"]
        run_to_end("Fetching Kafka", [maven, "--batch-mode", "--quiet", "--strict-checksums", "--file", POM, *goal])
        draft.rename(jars)
