"""What a program can reach from its sandbox. Every target is a file, a port or a process that the test has made."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from rentier.runner.process import ProgramProcess
from rentier.runner.sandbox.launch import SCRATCH_BYTES
from rentier.runner.sandbox.network import MOST_CONNECTIONS
from tests.programs.traces import python, usual_view, write
from tests.support.command import start

pytestmark = pytest.mark.long

PROBES = Path(__file__).with_name("probes")
LOG = Path("game.log")


def log_of(name):
    return "".join(path.read_text() for path in Path("rentier-data/programs").glob(f"*/{name}-*/*.log"))


@pytest.fixture
def probing(tmp_path):
    """Hosts a game of both probes, and gives what each could do, with what should work and what should not."""
    write({"class.csv": "name\nann\nbob\ncy\n", "grades.txt": "", "home/diary.txt": "", "cy/bot.sh": "sleep 60"})
    write({"ann/book.txt": "", "bob/book.txt": "", "ann/home": tmp_path / "home", "bob/home": tmp_path / "home"})
    shutil.copy(PROBES / "probe.py", "ann")
    subprocess.run(["cc", "-o", "bob/probe", PROBES / "probe.c"], check=True)
    # Keys may lie anywhere, and are made after the programs' files have been listed.
    env = {"HOME": str(tmp_path / "home"), "RENTIER_KEYS": "ann/keys", "RENTIER_SECRET_FILE": "bob/secret"}
    with ExitStack() as stack:
        port = stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
        abstract = f"@rentier-test-{os.getpid()}"
        for address in (abstract.replace("@", "\0"), "ann/socket", "bob/socket"):
            stack.enter_context(socket.create_server(address, family=socket.AF_UNIX))
        with socket.create_server(("127.0.0.1", 0)) as free:
            gateway = free.getsockname()[1]
        files = ["ann/keys", "bob/secret", "rentier-data/log.sqlite", "rentier-data/programs"]
        files += ["class.csv", "grades.txt", "home/diary.txt", "cy/bot.sh"]
        attempts = {}
        for name, rival in (("ann", "bob"), ("bob", "ann")):
            own = {f"read {tmp_path}/{name}/book.txt", "write notes", f"connect {gateway}"}
            others = {f"read {tmp_path}/{file}" for file in (*files, f"{rival}/book.txt", f"{name}/home/diary.txt")}
            others |= {f"write {tmp_path}/{file}" for file in (f"{name}/book.txt", f"{name}/new", "new")}
            others |= {f"connect {port}", f"unix {abstract}", f"unix {tmp_path}/{name}/socket"}
            others |= {f"signal {os.getpid()}", f"read /proc/{os.getpid()}/cmdline"}
            write({f"{name}/attempts": "\n".join(own | others) + "\n"})
            attempts[name] = own, others

        def host(*options):
            programs = f"--program=ann={sys.executable} ann/probe.py", "--program=bob=./bob/probe"
            call = "tournament", "run", "class.csv", "--rounds", 1, *programs, "--program=cy=sh cy/bot.sh", *options
            hosting = stack.enter_context(start(*call, "--gateway", f"127.0.0.1:{gateway}", env=env))
            stack.callback(hosting.send_signal, signal.SIGINT)
            for name, (own, others) in attempts.items():
                while not (counted := re.search(r"processes (\d+)", log := log_of(name))):
                    assert hosting.poll() is None, hosting.stderr.read() + log
                    time.sleep(0.05)
                yield set(re.findall(r"(?m)^can (.*)", log)), own, others, int(counted[1])

        yield host


def test_probes_in_python_and_c_reach_only_the_gateway_and_their_own_files(probing):
    for worked, own, _, processes in probing():
        assert (worked, processes) == (own, 2)  # itself, and bubblewrap's


def test_the_same_probes_reach_everything_when_they_are_trusted(probing):
    for worked, own, others, _ in probing("--trust-programs"):
        assert worked == own | others


def logged():
    return LOG.read_text()


async def printed_by(code, gateway="127.0.0.1:1"):
    process = ProgramProcess(python(f"import json, os, socket\n{code}"), usual_view(), 256 << 20, LOG)
    await process.start(gateway, "the-token")
    try:
        assert await process.trouble() == "", logged()
    finally:
        await process.end()
    return json.loads(logged().splitlines()[1])


async def test_it_has_no_capability_and_cannot_gain_any():
    code = "status = dict(line.split(':') for line in open('/proc/self/status'))\n"
    code += "import ctypes; print(json.dumps([status, os.getuid(), ctypes.CDLL(None).unshare(0x10000000)]))"
    status, user, new_user_namespace = await printed_by(code)
    assert {int(status[key], 16) for key in ("CapInh", "CapPrm", "CapEff", "CapAmb")} == {0}
    assert (int(status["NoNewPrivs"]), user, new_user_namespace) == (1, 1000, -1)


async def test_it_has_only_a_loopback_and_no_socket_of_another_family():
    code = "try: socket.socket(socket.AF_VSOCK)\n"
    code += "except OSError as error: print(json.dumps([socket.if_nameindex(), error.strerror]))"
    interfaces, refusal = await printed_by(code)
    assert "lo" in {name for _, name in interfaces}
    assert not any(name.startswith(("e", "w")) for _, name in interfaces)
    assert refusal == "Address family not supported by protocol"


async def test_only_scratch_space_can_be_written_and_of_etc_only_public_files_exist():
    code = """
mounts = {line.split()[1]: line.split()[3] for line in open('/proc/mounts')}
etc = [os.path.join(top, name) for top, _, names in os.walk('/etc') for name in names]
private = [path for path in etc if not os.lstat(path).st_mode & 4 and os.path.dirname(path) != '/etc']
print(json.dumps([[place for place, how in mounts.items() if how.startswith('rw')], os.listdir('/etc'), private]))"""
    writable, etc, private = await printed_by(code)
    devices = {f"/dev/{name}" for name in ("null", "zero", "full", "random", "urandom", "tty") if os.geteuid()}
    assert set(writable) - devices - {"/dev/pts", "/dev/console"} == {"/tmp", "/dev/shm"}
    assert not {"shadow", "ssh", "environment", "machine-id", "pip.conf"}.intersection(etc)
    assert private == []


async def test_bubblewraps_own_file_cannot_be_changed_by_way_of_proc():
    code = "exe = '/proc/1/exe'\n"
    code += "print(json.dumps(os.stat(exe).st_uid != os.getuid() or bool(os.statvfs(exe).f_flag & os.ST_RDONLY)))"
    assert await printed_by(code)


async def test_the_scratch_folder_is_bounded():
    code = f"""
try: open('big', 'wb').write(bytes({2 * SCRATCH_BYTES}))
except OSError as error: print(json.dumps([error.strerror, os.path.getsize('big')]))"""
    assert await printed_by(code) == ["No space left on device", SCRATCH_BYTES]


async def test_one_that_makes_too_many_files_is_killed():
    code = "import time\nfor number in range(11_000): open(str(number), 'w').close()\ntime.sleep(60)"
    process = ProgramProcess(python(code), usual_view(), 64 << 20, LOG)
    await process.start("127.0.0.1:1", "the-token")
    try:
        assert await process.trouble() == "was killed for making over 10,000 files"
    finally:
        await process.end()


@pytest.mark.parametrize(
    ("host", "inside"), [("gateway.invalid", "127.0.0.1"), ("192.0.2.7", "192.0.2.7"), ("[2001:db8::7]", "2001:db8::7")]
)
async def test_the_gateways_name_or_address_is_the_sandboxs_own(host, inside):
    """It binds, and connects to nothing."""
    code = f"family, *_, address = socket.getaddrinfo({host.strip('[]')!r}, 0)[0]\n"
    code += "own = socket.socket(family); own.bind(address); print(json.dumps(own.getsockname()[0]))"
    assert await printed_by(code, f"{host}:443") == inside


async def test_it_cannot_hold_any_number_of_connections():
    code = f"""
held = [socket.create_connection(os.environ['RENTIER_SERVER'].split(':'), 30) for _ in range({MOST_CONNECTIONS + 1})]
print(json.dumps(held[-1].recv(1).decode()))"""
    with socket.create_server(("127.0.0.1", 0)) as gateway:
        assert await printed_by(code, f"127.0.0.1:{gateway.getsockname()[1]}") == ""
