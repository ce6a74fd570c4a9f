"""The broker's life. It is the parent of a launcher, since many systems let only an ancestor read a process's memory.

Its standard input is the engine's socket, which passes to the launcher. The launcher's standard output is a socket to
the broker, on which each stranger's program, before it starts, sends its view and its seccomp listener.
"""

from __future__ import annotations

import fcntl
import json
import os
import select
import socket
import subprocess
from contextlib import suppress

from judgepack.engine.broker.caller import Caller
from judgepack.engine.broker.calls import serve_call
from judgepack.engine.broker.view import View
from judgepack.engine.launcher.linux import drop_privileges, restrict

LARGEST_VIEW = 1 << 20
SET_FLAGS, WAKE_ON_SAME_CORE = 0x40082104, 1


def serve(user: str, ruleset: str, *launcher_command: str) -> None:
    """`ruleset` lets it write only to scratch folders, whatever a program may talk it into."""
    restrict(int(ruleset))
    os.close(int(ruleset))
    os.umask(0o022)
    programs, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with subprocess.Popen(launcher_command, stdout=theirs.fileno()), socket.socket(fileno=0) as engine:
        theirs.close()
        try:
            drop_privileges(int(user))
            _serve_programs(programs)
        finally:
            # This ends the launcher and its programs. No report may follow a failure here: it would pass for a verdict.
            engine.shutdown(socket.SHUT_RDWR)


def _serve_programs(programs: socket.socket) -> None:
    views: dict[int, View] = {}
    watched = select.poll()
    watched.register(programs, select.POLLIN)
    while True:
        for ready, events in watched.poll():
            if ready == programs.fileno():
                view, listeners, _, _ = socket.recv_fds(programs, LARGEST_VIEW, 1)
                if not listeners:
                    return
                views[listeners[0]] = View(**json.loads(view))
                watched.register(listeners[0], select.POLLIN)
                with suppress(OSError):  # Only faster, and only from Linux 6.6.
                    fcntl.ioctl(listeners[0], SET_FLAGS, WAKE_ON_SAME_CORE)
            elif events & select.POLLIN:
                with suppress(FileNotFoundError):  # The caller has been killed or interrupted since.
                    serve_call(Caller(ready, views[ready]))
            elif events & select.POLLHUP:
                watched.unregister(ready)
                del views[ready]
                os.close(ready)
