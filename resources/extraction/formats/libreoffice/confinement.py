"""Keeps a process from other people's files and from the network, with Linux's Landlock."""

import ctypes
import os
import struct
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

# The numbers of linux/landlock.h and linux/prctl.h.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_WRITE, _READ, _MOVE = 1 << 1, 1 << 2, 1 << 13
_BIND_AND_CONNECT = 0b11
_NO_NEW_PRIVILEGES = 38


def confine(readable: Iterable[Path], writable: Iterable[Path]) -> bool:
    """Confines this process and its children for good, and tells whether the system can."""
    if sys.platform != "linux":
        return False
    libc = ctypes.CDLL(None, use_errno=True)

    def call(*arguments: int | bytes | None) -> int:
        return int(
            libc.syscall(*(ctypes.c_long(a) if isinstance(a, int) else a for a in arguments))
        )

    version = call(_CREATE_RULESET, None, 0, 1)
    # The first version forbids moving files between folders, which LibreOffice does.
    if version < 2:
        return False
    handled = struct.pack("QQ", _READ | _WRITE | _MOVE, _BIND_AND_CONNECT if version >= 4 else 0)
    ruleset = call(_CREATE_RULESET, handled, len(handled), 0)
    rules = [(path, _READ) for path in readable]
    rules += [(path, _READ | _WRITE | (_MOVE if path.is_dir() else 0)) for path in writable]
    for path, access in rules:
        with suppress(OSError):
            descriptor = os.open(path, os.O_PATH)
            call(_ADD_RULE, ruleset, 1, struct.pack("=Qi", access, descriptor), 0)
            os.close(descriptor)
    if libc.prctl(_NO_NEW_PRIVILEGES, 1, 0, 0, 0) or call(_RESTRICT_SELF, ruleset, 0):
        raise OSError(ctypes.get_errno(), "Landlock refused the rules")
    os.close(ruleset)
    return True
