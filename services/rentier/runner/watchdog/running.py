"""Runs a program within its limits, and starts it again if it fails."""

import json
import os
import select
import signal
import subprocess
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from rentier.runner.sandbox.launch import OWN_PROCESSES, Layout, scratch_files
from rentier.runner.watchdog import process_tree
from rentier.runner.watchdog.messages import Failure, Instructions, Report
from rentier.runner.watchdog.processor_time import ProcessorTime
from rentier.runner.watchdog.receipt_pipe import ReceiptPipe
from rentier.runner.watchdog.starting import NICENESS, Started, started, terminal
from rentier.runner.watchdog.transcript import Transcript

MOST_PROCESSES = 128
MOST_THREADS = 1024
MOST_SCRATCH_FILES = 10_000
_CHECK_INTERVAL_S = 0.1
_RESTART_PAUSE_S = 0.5
_GRACE_S = 1
_STOPPED = "was ended by the host, as the game was over or the host was stopping"
_STOPPED_ON_A_LADDER = "has played its game to the end"  # if the host stops first, no output is kept
_INSTRUCTIONS, _REPORTS, _LOG = range(3)


def supervise(instructions: Instructions) -> None:
    process_tree.adopt_orphans()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):  # each acts as if the input had ended
        signal.signal(number, lambda *_: os.dup2(os.open(os.devnull, os.O_RDONLY), _INSTRUCTIONS))
    _Watch(instructions).run()


class _Watch:
    def __init__(self, instructions: Instructions) -> None:
        self._instructions, self._layout = instructions, Layout(**instructions.layout or {})
        self._transcript, self._time = Transcript(_LOG), ProcessorTime(instructions.cpu_s)

    def run(self) -> None:
        most = self._instructions.restarts
        for restarts in range(most + 1):
            self._transcript.note("started again" if restarts else "started")
            ending = self._run_once()
            self._transcript.note(ending.words)
            _report(None)
            _report(ending)
            if not (ending.failure and most) or ending.failure == Failure.CPU or _is_told_to_stop(_RESTART_PAUSE_S):
                return
        self._transcript.note(f"is not started again, after {most + 1} failures")

    def _run_once(self) -> Report:
        with ExitStack() as stack:
            try:
                output, inlet = stack.enter_context(terminal())
                file = self._instructions.receipts
                receipts = stack.enter_context(closing(ReceiptPipe(Path(file)))) if file else None
                stack.callback(self._transcript.take, output)
                program = stack.enter_context(started(self._instructions, receipts.folder if receipts else None, inlet))
            except (OSError, subprocess.SubprocessError) as error:
                return Report(Failure.FAULT, f"could not be started: {error}")
            tree = process_tree.ProcessTree(program.process, is_sandboxed=self._instructions.view is not None)
            stack.callback(tree.kill)
            process_tree.lower_session(program.process.pid, NICENESS)
            return self._watch(tree, output, receipts) or self._ending_of(program)

    def _watch(self, tree: process_tree.ProcessTree, output: int, receipts: ReceiptPipe | None) -> Report | None:
        """None if it ends by itself."""
        program, starting, is_sandboxed = tree.program, True, self._instructions.view is not None
        while program.poll() is None:
            everything = tree.members()
            members = everything[OWN_PROCESSES if is_sandboxed else 0 :]
            if _is_told_to_stop(0):
                # bubblewrap would die of the signal at once, and take the program with it.
                _ask_to_end(program, members if is_sandboxed else [-program.pid], output, self._transcript)
                return Report(words=_STOPPED_ON_A_LADDER if self._instructions.must_stay else _STOPPED)
            if self._instructions.cpu_s and (lost_ms := self._time.measure(everything)):
                _report(Report(lost_ms=lost_ms))
            if excess := self._excess(members):
                return excess
            if starting and process_tree.has_a_socket(members):
                starting = False
                _report(None)
            self._transcript.take_for(output, _CHECK_INTERVAL_S, _INSTRUCTIONS)
            if receipts:
                receipts.take()
        return None

    def _excess(self, members: list[int]) -> Report | None:
        limits = self._instructions
        if len(members) > MOST_PROCESSES:
            return Report(Failure.PROCESSES, f"was killed for having over {MOST_PROCESSES} processes")
        if self._time.threads > MOST_THREADS:
            return Report(Failure.PROCESSES, f"was killed for having over {MOST_THREADS:,} threads")
        if process_tree.uses_more(members, limits.memory_bytes):
            return Report(Failure.MEMORY, f"was killed for using over {limits.memory_bytes >> 20} MB of memory")
        if limits.view and members and scratch_files(members[0], self._layout) > MOST_SCRATCH_FILES:
            return Report(Failure.FILES, f"was killed for making over {MOST_SCRATCH_FILES:,} files")
        if self._time.used_s > limits.cpu_s:
            return Report(Failure.CPU, f"was killed for using over {limits.cpu_s:g} s of processor time")
        if limits.wall_s and self._time.unhindered_s > limits.wall_s:
            return Report(Failure.CPU, f"was killed for taking over {limits.wall_s:g} s")
        return None

    def _ending_of(self, program: Started) -> Report:
        status = program.process.returncode
        if not program.has_begun():
            return Report(Failure.FAULT, "could not be started, as its sandbox has failed")
        if self._instructions.view and status - 128 in signal.valid_signals():
            status = 128 - status
        if status < 0:
            return Report(Failure.CRASH, f"was killed by signal {-status} ({signal.strsignal(-status)})")
        has_failed = status != 0 or self._instructions.must_stay
        return Report(Failure.CRASH if has_failed else "", f"exited with status {status}")


def _ask_to_end(program: "subprocess.Popen[bytes]", pids: list[int], output: int, transcript: Transcript) -> None:
    """A container's client passes this on, which it could not do with a kill."""
    for pid in pids:
        with suppress(OSError):
            os.kill(pid, signal.SIGTERM)
    give_up = time.monotonic() + _GRACE_S
    while program.poll() is None and time.monotonic() < give_up:
        transcript.take(output)
        time.sleep(0.01)


def _is_told_to_stop(within_s: float) -> bool:
    return bool(select.select([_INSTRUCTIONS], [], [], within_s)[0])


def _report(report: Report | None) -> None:
    """None says that the program has finished starting."""
    with suppress(OSError):  # the host is gone
        os.write(_REPORTS, f"{json.dumps(report) if report else ''}\n".encode())
