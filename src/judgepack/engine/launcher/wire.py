"""What the engine and a launcher say to each other over a socket. launcher.h has the same two records."""

import struct
from typing import NamedTuple

EXCEEDED = (None, "cpu", "wall", "memory", "output", "disk", "processes", "starved")
"""`starved`: it got so little of a core that the launcher gave up."""


class Request(NamedTuple):
    """Microseconds and bytes. It carries descriptors: stdin, stdout, stderr, the scratch folder and, to confine the
    program, a Landlock ruleset. After it come the seccomp filter, a stranger's view for the broker, and then argv and
    the environment as C strings.

    With no words it asks to stop what is running. Closing the socket does that too, and ends the launcher.
    """

    paired: int = 0
    """This is a solution, and its interactor's request follows."""
    cpu: int = 0
    wall: int = 0
    memory: int = 0
    output: int = 0
    file_size: int = 0
    disk: int = 0
    tasks: int = 0
    user: int = 0
    argc: int = 0
    filter_size: int = 0
    view_size: int = 0
    words_size: int = 0


class Report(NamedTuple):
    """Sent when a program, and everything that it started, has ended."""

    job: int
    status: int
    cpu: int
    wall: int
    memory: int
    exceeded: int
    start_error: int
    saw_end: int
    """Its partner's output was closed while it ran."""


REQUEST = struct.Struct(f"={len(Request._fields)}q")
REPORT = struct.Struct(f"={len(Report._fields)}q")
