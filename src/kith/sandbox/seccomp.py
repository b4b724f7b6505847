"""The system calls that namespaces do not confine, as a filter for the Linux kernel.

A network namespace leaves a socket file in the workspace reachable, and a virtual machine's host.
"""

import errno
import struct
from typing import NamedTuple


class _Numbers(NamedTuple):
    architecture: int  # from linux/audit.h
    socket: int
    socketpair: int
    absent: tuple[int, ...]


# Absent are the kernel's key store (add_key, request_key, keyctl), memory that no process is
# charged for (shmget, memfd_create, memfd_secret), and io_uring_setup, a second way to a socket.
_GENERIC = (198, 199, (217, 218, 219, 194, 279, 447, 425))
MACHINES = {
    "x86_64": _Numbers(0xC000003E, 41, 53, (248, 249, 250, 29, 319, 447, 425)),
    "aarch64": _Numbers(0xC00000B7, *_GENERIC),
    "riscv64": _Numbers(0xC00000F3, *_GENERIC),
}
_CONFINED_FAMILIES = (2, 10, 16)  # AF_INET, AF_INET6, AF_NETLINK
_FIXED_PAIRS = (1, 5)  # SOCK_STREAM, SOCK_SEQPACKET. A datagram pair can be aimed elsewhere
_X32_CALLS = 0x40000000

_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_CALL, _ARCHITECTURE, _FIRST_ARGUMENT, _SECOND_ARGUMENT = 0, 4, 16, 24  # in struct seccomp_data
_ALLOW, _DENY, _ABSENT = 0x7FFF0000, 0x50000 | errno.EACCES, 0x50000 | errno.ENOSYS


def program(machine: str) -> bytes:
    numbers = MACHINES[machine]
    socket = [_step(_LOAD, _FIRST_ARGUMENT), *_only(_CONFINED_FAMILIES)]
    socketpair = [_step(_LOAD, _SECOND_ARGUMENT), _step(_AND, 0xF), *_only(_FIXED_PAIRS)]
    absent = [_step(_RETURN, _ABSENT)]
    native = [
        _step(_LOAD, _CALL),
        *_when(_X32_CALLS, absent, test=_IF_AT_LEAST),
        *(step for number in numbers.absent for step in _when(number, absent)),
        *_when(numbers.socket, socket),
        *_when(numbers.socketpair, socketpair),
        _step(_RETURN, _ALLOW),
    ]
    return b"".join([_step(_LOAD, _ARCHITECTURE), *_when(numbers.architecture, native), *absent])


def _only(values: tuple[int, ...]) -> list[bytes]:
    allowed = (step for value in values for step in _when(value, [_step(_RETURN, _ALLOW)]))
    return [*allowed, _step(_RETURN, _DENY)]


def _when(value: int, then: list[bytes], test: int = _IF_EQUAL) -> list[bytes]:
    return [_step(test, value, skip_if_not=len(then)), *then]


def _step(operation: int, value: int, skip_if_not: int = 0) -> bytes:
    return struct.pack("=HBBI", operation, 0, skip_if_not, value)
