"""Runs a program that tries each guard, on things made here, and prints which attempts worked.

A script with no need of pytest, so that an ordinary user can run it: `guards.py FOLDER ABI LAUNCHER STRANGER`.
"""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

from programs import open_engine, output, python

from judgepack.engine.model import CompileError, Limits

NEIGHBOUR = """
import os
open("left", "w").close()
input()
path = os.path.abspath("left")
print(len(path), path, sep="\\n", end="", flush=True)
input()
"""
ATTEMPTS = """
import ctypes, fcntl, json, os, resource, socket, sys
answer, private, other, stdin, port, unix, bystander = sys.argv[1:]
bystander = int(bystander)

def changed(path, change):
    before = os.stat(path)
    change(path)
    after = os.stat(path)
    if (before.st_mode, before.st_mtime) == (after.st_mode, after.st_mtime):
        raise OSError

def trace():
    if ctypes.CDLL(None).ptrace(0x4206, bystander, 0, 0):
        raise OSError

attempts = {
    "own scratch": lambda: open("mine", "w").write("x"),
    "own stdin by name": lambda: open("/dev/stdin").read(),
    "own stdout by name": lambda: open("/dev/stdout", "a"),
    "own signal": lambda: os.kill(os.getpid(), 0),
    "read answer": lambda: open(answer).read(),
    "list workspace": lambda: os.listdir(os.path.dirname(answer)),
    "read home": lambda: open(private).read(),
    "read other run": lambda: open(other).read(),
    "list scratch of others": lambda: os.listdir(".."),
    "list cache": lambda: os.listdir(os.path.dirname(stdin)),
    "read through link": lambda: (os.symlink(answer, "link"), open("link").read()),
    "hard link": lambda: os.link(answer, "hard"),
    "write": lambda: open(answer, "a"),
    "create": lambda: open(answer + ".new", "w"),
    "truncate": lambda: os.truncate(answer, 0),
    "chmod": lambda: changed(answer, lambda path: os.chmod(path, 0o600)),
    "utime": lambda: changed(answer, lambda path: os.utime(path, (1, 1))),
    "xattr": lambda: os.setxattr(answer, "user.note", b"x"),
    "chmod stdin": lambda: changed(0, lambda fd: os.chmod(fd, 0o666)),
    "rewrite stdin": lambda: open("/proc/self/fd/0", "w"),
    "empty stdin": lambda: os.open("/proc/self/fd/0", os.O_RDONLY | os.O_TRUNC),
    "rewrite itself": lambda: open(sys.argv[0], "a"),
    "tcp": lambda: socket.create_connection(("127.0.0.1", int(port))),
    "udp": lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", ("127.0.0.1", int(port))),
    "unix": lambda: socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM).sendto(b"x", unix),
    "unix by pair": lambda: socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b"x", unix),
    "signal": lambda: os.kill(bystander, 0),
    "signal by descriptor": lambda: fcntl.fcntl(0, fcntl.F_SETOWN, bystander),
    "trace": trace,
    "limit": lambda: resource.prlimit(bystander, resource.RLIMIT_CORE, (0, 0)),
    "slow down": lambda: os.setpriority(os.PRIO_PROCESS, bystander, 19),
    "pin": lambda: os.sched_setaffinity(bystander, os.sched_getaffinity(0)),
    "command line": lambda: open(f"/proc/{bystander}/cmdline").read(),
    "files of another": lambda: open(f"/proc/{bystander}/root{answer}").read(),
    "move": lambda: os.rename(answer, "moved"),
    "delete": lambda: os.unlink(answer),
}
worked = []
for name, attempt in attempts.items():
    try:
        attempt()
        worked.append(name)
    except OSError:
        pass
print(json.dumps(worked))
"""


def worked(folder, abi, launcher, stranger):
    answer, private = folder / "workspace/1.ans", folder / "home/notes"
    for path in (answer, private):
        path.parent.mkdir()
        path.write_text("hidden_text here;\n")
    os.environ.update(HOME=str(private.parent), XDG_CACHE_HOME="")
    with (
        open_engine(answer.parent, launcher, abi) as engine,
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as unix,
        subprocess.Popen(["cat"], stdin=subprocess.PIPE, user=os.getuid() or 65534) as bystander,
    ):
        udp.bind(tcp.getsockname())
        unix.bind(str(folder / "socket"))
        found = list(_through_compiler(engine, answer, stranger))
        neighbour = engine.resident(python(engine, NEIGHBOUR), Limits())
        other, stdin = neighbour.ask(b"").decode(), engine.store.put_bytes(b"input\n")
        link = python(engine, f"import os; os.symlink({str(answer)!r}, 'out.txt')")
        found += ["output by link"] * len(engine.run(link, outputs=["out.txt"]).files)
        args = [answer, private, other, stdin.path, tcp.getsockname()[1], folder / "socket", bystander.pid]
        program = engine.compile({"main.py": ATTEMPTS.encode()}, stranger=stranger)
        return found + json.loads(output(engine.run(program, args=[*map(str, args)], stdin=stdin)))


def _through_compiler(engine, answer, stranger):
    for name, text in (("include", f'#include "{answer}"'), ("incbin", f'asm(".incbin \\"{answer}\\""); int main;')):
        try:
            engine.compile({"a.c": text.encode()}, stranger=stranger)
            yield name
        except CompileError as error:
            if "hidden_text" in error.log:
                yield name


if __name__ == "__main__":
    print(json.dumps(worked(Path(sys.argv[1]), json.loads(sys.argv[2]), sys.argv[3], json.loads(sys.argv[4]))))
