"""This module ends a program, and whatever it started, when we let go of it or are killed.

A stuck program never sees that its input has ended, and a killed parent runs no code. So the
ending is left to something that the system does for us: it closes our pipes and handles.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from typing import Any

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    APART: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}

    _EXTENDED_LIMITS = 9
    _KILL_ON_CLOSE = 0x2000
    _SET_QUOTA_AND_TERMINATE = 0x0101

    class _Limits(ctypes.Structure):
        """`_Limits` is JOBOBJECT_EXTENDED_LIMIT_INFORMATION on 64-bit Windows.

        We set only a flag.
        """

        _fields_ = (
            ("time_limits", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("other_limits", ctypes.c_uint64 * 15),
        )

    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE

    class ProcessGuard:
        """A `ProcessGuard` is a job object: its processes end when its last handle closes."""

        def __init__(self, pid: int) -> None:
            self._job = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
            limits = _Limits(flags=_KILL_ON_CLOSE)
            _kernel.SetInformationJobObject(
                self._job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
            )
            # These fail, harmlessly, if the program has already ended.
            process = wintypes.HANDLE(_kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid))
            _kernel.AssignProcessToJobObject(self._job, process)
            _kernel.CloseHandle(process)

        def end(self) -> None:
            _kernel.CloseHandle(self._job)

else:
    APART: dict[str, Any] = {"start_new_session": True}
    """`Popen` needs these for a guarded program. They also keep our Ctrl-C from reaching it."""

    class ProcessGuard:
        """A `ProcessGuard` is a shell that kills the program's group when our pipe closes."""

        def __init__(self, pid: int) -> None:
            self._group = pid
            self._watcher = subprocess.Popen(
                ["/bin/sh", "-c", f"read -r _; kill -s KILL -- -{pid}"],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                **APART,
            )

        def end(self) -> None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._group, signal.SIGKILL)
            self._watcher.kill()
            self._watcher.communicate()
