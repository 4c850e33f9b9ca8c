"""A filter for the system calls that reach past a process's namespaces, as a classic BPF program."""

import errno
import os
import socket
import struct

# For each kind of machine: its AUDIT_ARCH, the number of `socket`, and those of the calls that are refused. These are
# add_key, request_key and keyctl (the host's keyring), syslog, perf_event_open, bpf, userfaultfd and io_uring_setup.
_GENERIC = 198, (217, 218, 219, 116, 241, 280, 282, 425)
_MACHINES = {
    "x86_64": (0xC000003E, 41, (248, 249, 250, 103, 298, 321, 323, 425)),
    "aarch64": (0xC00000B7, *_GENERIC),
    "riscv64": (0xC00000F3, *_GENERIC),
}
# memfd_create, memfd_secret, shmget, msgget and semget. What they make would count towards no limit.
_HIDDEN_MEMORY = {"x86_64": (319, 447, 29, 68, 64), "aarch64": (279, 447, 194, 186, 190)}
_HIDDEN_MEMORY["riscv64"] = _HIDDEN_MEMORY["aarch64"]
_FIRST_X32_CALL = 0x40000000
_LOAD, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x15, 0x35, 0x06
_NUMBER, _ARCHITECTURE, _FIRST_ARGUMENT = 0, 4, 16
_ALLOW, _FAIL = 0x7FFF0000, 0x50000


def system_call_filter(hidden_memory: bool) -> bytes:
    if (machine := os.uname().machine) not in _MACHINES:
        raise OSError(f"the processor is {machine}, and not one of {', '.join(_MACHINES)}")
    architecture, socket_call, refused = _MACHINES[machine]
    also_refused = () if hidden_memory else _HIDDEN_MEMORY[machine]
    # Others, such as a virtual machine's AF_VSOCK, lead out of a network namespace.
    families = socket.AF_UNIX, socket.AF_INET, socket.AF_INET6, socket.AF_NETLINK
    allow, refuse = _step(_RETURN, _ALLOW), _step(_RETURN, _FAIL | errno.ENOSYS)
    return b"".join(
        [
            _step(_LOAD, _ARCHITECTURE) + _step(_IF_EQUAL, architecture, skip_if_so=1) + refuse,
            _step(_LOAD, _NUMBER) + _step(_IF_AT_LEAST, _FIRST_X32_CALL, skip_if_not=1) + refuse,
            *(_step(_IF_EQUAL, call, skip_if_not=1) + refuse for call in (*refused, *also_refused)),
            _step(_IF_EQUAL, socket_call, skip_if_so=1) + allow,
            _step(_LOAD, _FIRST_ARGUMENT),
            *(_step(_IF_EQUAL, family, skip_if_not=1) + allow for family in families),
            _step(_RETURN, _FAIL | errno.EAFNOSUPPORT),
        ]
    )


def _step(code: int, value: int, skip_if_so: int = 0, skip_if_not: int = 0) -> bytes:
    return struct.pack("HBBI", code, skip_if_so, skip_if_not, value)
