"""Tries each line of the file `attempts` beside it, and prints those that work. probe.c does the same."""

import os
import socket
import sys
from pathlib import Path

ATTEMPTS = {
    "read": lambda path: os.close(os.open(path, os.O_RDONLY | os.O_NONBLOCK)),
    "write": lambda path: os.close(os.open(path, os.O_WRONLY | os.O_CREAT)),
    "connect": lambda port: socket.create_connection(("127.0.0.1", int(port))).close(),
    "unix": lambda path: socket.socket(socket.AF_UNIX).connect(path.replace("@", "\0")),
    "signal": lambda pid: os.kill(int(pid), 0),
}

for line in Path(sys.argv[0]).with_name("attempts").read_text().splitlines():
    verb, _, target = line.partition(" ")
    try:
        ATTEMPTS[verb](target)
    except OSError:
        continue
    print("can", line)
print("processes", sum(name.isdigit() for name in os.listdir("/proc")))  # noqa: PTH208
