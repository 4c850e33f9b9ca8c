"""Stand-ins for the public images of Python, Kafka and PostgreSQL, from Debian's packages and Kafka's jars.

Each takes the same variables, volumes and commands as the public one, as far as deploy/ uses them. They are for tests.
"""

import hashlib
import os
import tarfile
from collections.abc import Callable
from pathlib import Path
from tempfile import NamedTemporaryFile

from deploy.local.jars import POM, java, kafka_jars
from deploy.local.postgres import postgres_programs
from deploy.podman.engine import FOLDER, Engine
from deploy.podman.root_archive import RootArchive

_HERE = Path(__file__).parent
_LOG_SETTINGS = POM.with_name("log4j2.properties")
_AUTHORITIES = "/etc/ssl/certs/ca-certificates.crt"
_PATH = "/usr/local/bin:/usr/sbin:/usr/bin"
_KAFKA_USER, _POSTGRES_USER = 1000, 999


def make_stand_ins(engine: Engine) -> dict[str, str]:
    """Makes those that the engine lacks, and returns the variables that name them."""
    python, kafka, postgres = (_image(engine, fill) for fill in (_python, _kafka, _postgres))
    return {"PYTHON_BUILD_IMAGE": python, "PYTHON_IMAGE": python, "KAFKA_IMAGE": kafka, "POSTGRES_IMAGE": postgres}


def _image(engine: Engine, fill: Callable[[RootArchive], list[str]]) -> str:
    """`fill` adds the image's own files, and returns its settings as lines of a Dockerfile."""
    recipe = [POM, _LOG_SETTINGS, Path(__file__), _HERE / "root_archive.py", *sorted(_HERE.glob("*.sh"))]
    tag = hashlib.sha256(b"".join(map(Path.read_bytes, recipe))).hexdigest()[:12]
    name = f"localhost/stand-in/{fill.__name__.lstrip('_')}:{tag}"
    if not engine.api.get(f"/images/{name}/json").is_success:
        with NamedTemporaryFile(dir=FOLDER, suffix=".tar") as file:
            with tarfile.open(file.name, "w") as archive:
                root = RootArchive(archive)
                _base(root)
                settings = [f"ENV PATH={_PATH}", *fill(root)]
                root.copy_libraries()
            engine.podman("import", "--quiet", *(f"--change={line}" for line in settings), file.name, name)
    return name


def _base(root: RootArchive) -> None:
    # Wheels and jars bring native code that expects these.
    root.copy_packages("libc6", "libgcc-s1", "libstdc++6", "zlib1g")
    root.copy("/bin/sh", "/usr/bin/cat", "/usr/bin/printenv", "/usr/bin/rm", "/usr/lib/locale/C.utf8")
    root.folder("/tmp", mode=0o1777)
    root.folder("/root", mode=0o700)
    users = {"root": 0, "appuser": _KAFKA_USER, "postgres": _POSTGRES_USER}
    root.write("/etc/passwd", "".join(f"{name}:x:{n}:{n}::/:/bin/sh\n" for name, n in users.items()).encode())
    root.write("/etc/group", "".join(f"{name}:x:{n}:\n" for name, n in users.items()).encode())


def _python(root: RootArchive) -> list[str]:
    python = Path("/usr/bin/python3").resolve()
    root.copy(python, f"/usr/lib/{python.name}", f"/usr/lib/{python.name}/ensurepip", "/usr/share/python-wheels")
    root.copy("/usr/bin/git", "/usr/bin/bwrap", "/usr/sbin/useradd", _AUTHORITIES)
    root.link("/usr/local/bin/python", python)
    # pip in a build has to reach the same index as pip on this machine.
    index = [f"ENV PIP_INDEX_URL={url}"] if (url := os.environ.get("PIP_INDEX_URL")) else []
    return ["ENV LANG=C.UTF-8", f"ENV PIP_CERT={_AUTHORITIES}", *index]


def _kafka(root: RootArchive) -> list[str]:
    program = Path(java()).resolve()
    root.copy(program, program.parents[1] / "conf", program.parents[1] / "lib")
    root.link("/usr/local/bin/java", program)
    for jar in kafka_jars().iterdir():
        root.write(f"/opt/kafka/libs/{jar.name}", jar.read_bytes())
    root.write("/opt/kafka/log4j2.properties", _LOG_SETTINGS.read_bytes())
    for script in ("kafka-start.sh", "kafka-broker-api-versions.sh"):
        root.write(f"/opt/kafka/bin/{script}", (_HERE / script).read_bytes(), 0o755)
    for file in ("server.properties", "log4j2.yaml", "tools-log4j2.yaml"):
        root.write(f"/etc/kafka/docker/{file}", b"")
    for folder in ("/opt/kafka/config", "/mnt/shared/config", "/var/lib/kafka/data"):
        root.folder(folder, _KAFKA_USER)
    return [f"USER {_KAFKA_USER}:{_KAFKA_USER}", 'CMD ["/opt/kafka/bin/kafka-start.sh"]']


def _postgres(root: RootArchive) -> list[str]:
    programs = postgres_programs()
    root.copy(programs.parent, f"/usr/share/postgresql/{programs.parent.name}", "/usr/share/zoneinfo")
    root.write("/usr/local/bin/postgres-start.sh", (_HERE / "postgres-start.sh").read_bytes(), 0o755)
    root.folder("/var/lib/postgresql/data", _POSTGRES_USER, 0o700)
    root.folder("/var/run/postgresql", _POSTGRES_USER)
    return [
        f"ENV PATH={programs}:{_PATH}",
        "ENV PGDATA=/var/lib/postgresql/data",
        f"USER {_POSTGRES_USER}:{_POSTGRES_USER}",
        "STOPSIGNAL SIGINT",
        'ENTRYPOINT ["postgres-start.sh"]',
    ]
