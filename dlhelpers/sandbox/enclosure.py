"""Inside a sandbox that serves many submissions, give one of them namespaces of its own.

Bubblewrap keeps the code from the instructor. This keeps it from the submissions that follow.
Run as a script, it is a trial of whether the system allows that.
"""

import ctypes
import os
import sys
from pathlib import Path

WORK = "/submission"
SCRATCH = (WORK, "/dev/shm")  # the only folders that can be written to

_NEW_MOUNTS = 1 << 17
_NEW_IPC = 1 << 27
_NEW_USERS = 1 << 28
_NEW_PROCESSES = 1 << 29
_NEW_NETWORK = 1 << 30
_READ_ONLY = 1
_CAPABILITIES_VERSION = 0x20080522


def enclose(file_mb: int) -> None:
    """Return in a child, whose end is the end of all that it has started or written."""
    user, group = os.getuid(), os.getgid()
    _call("unshare", _NEW_MOUNTS | _NEW_IPC | _NEW_USERS | _NEW_PROCESSES | _NEW_NETWORK)
    Path("/proc/self/setgroups").write_text("deny")
    Path("/proc/self/uid_map").write_text(f"{user} {user} 1")
    Path("/proc/self/gid_map").write_text(f"{group} {group} 1")
    if child := os.fork():
        os._exit(bool(os.waitpid(child, 0)[1]))
    for folder in SCRATCH:
        _call(
            "mount", b"tmpfs", folder.encode(), b"tmpfs", ctypes.c_ulong(0), b"size=%dm" % file_mb
        )
    _call("mount", b"tmpfs", b"/proc", b"tmpfs", ctypes.c_ulong(_READ_ONLY), None)
    _call("capset", (ctypes.c_uint32 * 2)(_CAPABILITIES_VERSION, 0), (ctypes.c_uint32 * 6)())
    os.chdir(WORK)


def _call(name: str, *arguments: object) -> None:
    if getattr(ctypes.CDLL(None, use_errno=True), name)(*arguments):
        raise OSError(ctypes.get_errno(), f"{name} failed")


if __name__ == "__main__":
    enclose(int(sys.argv[1]))
