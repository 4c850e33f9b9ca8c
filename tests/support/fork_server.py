"""Starts `rentier` as a fork of a process that has imported its libraries, which takes most of a short call's time.

The command still has a process, a working folder, an environment and standard streams of its own.
Run as a script, this file is that server, or the client that stands for one call.
"""

import gc
import marshal
import os
import runpy
import signal
import socket
import sys
import threading

# None of these reads a setting or `sys.path` as it is imported, or starts a thread.
_PRELOADED = (
    "cryptography.hazmat.primitives.serialization google.protobuf.json_format jwt prometheus_client pydantic_settings "
    "rich.table sqlalchemy.dialects.postgresql sqlalchemy.dialects.sqlite structlog typer "
    "rentier.cli.app rentier.domain.tournament rentier.platform.rpc.methods rentier.platform.runtime.service "
    "rentier.platform.settings rentier.records.replay rentier.rules"
)


def call(server, arguments):
    """Hands this process's streams to the command, and ends as that does."""
    own, theirs = socket.socketpair()
    socket.send_fds(server, [b"."], [0, 1, 2, theirs.fileno()])
    theirs.close()
    with own.makefile("wb") as request:
        marshal.dump((arguments, os.path.realpath(os.curdir), dict(os.environ)), request)
    if (status := int(own.recv(16, socket.MSG_WAITALL))) < 0:
        signal.raise_signal(-status)
    sys.exit(status)


def serve(server):
    """Ends when the tests close their end of the socket. Each call has a supervisor, whose child runs the command."""
    for name in _PRELOADED.split():
        __import__(name)
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # leaves no zombies
    while True:
        if not (files := socket.recv_fds(server, 1, 4)[1]):
            return
        if not os.fork():
            break
        for file in files:
            os.close(file)
    server.close()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    *streams, client = files
    with open(client, "rb", closefd=False) as file:
        request = marshal.load(file)
    if command := os.fork():
        _supervise(command, client)
    _take_streams(streams)
    for file in files:
        os.close(file)
    _run(*request)


def _supervise(command, client):
    """Tells the client how the command has ended. If the client is killed first, as on a timeout, so is the command."""

    def kill_with_the_client():
        os.read(client, 1)
        os.kill(command, signal.SIGKILL)

    try:
        threading.Thread(target=kill_with_the_client).start()
        os.write(client, b"%d" % os.waitstatus_to_exitcode(os.waitpid(command, 0)[1]))
    finally:
        os._exit(0)


def _take_streams(streams):
    for number, (name, mode) in enumerate({"stdin": "r", "stdout": "w", "stderr": "w"}.items()):
        os.dup2(streams[number], number)
        old = getattr(sys, name)
        new = open(number, mode, encoding=old.encoding, errors=old.errors, newline="\n", closefd=False)  # noqa: SIM115
        new.reconfigure(line_buffering=name == "stderr")
        setattr(sys, name, new)
        setattr(sys, f"__{name}__", new)


def _run(arguments, folder, environment):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.path.insert(0, folder)
    sys.argv[1:], sys.orig_argv[1:] = arguments, ["-m", "rentier.cli", *arguments]
    runpy.run_module("rentier.cli", run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    role, descriptor, *rest = sys.argv[1:]
    connection = socket.socket(fileno=int(descriptor))
    serve(connection) if role == "serve" else call(connection, rest)
