"""Runs a program that asks about files made here, and prints each question whose answer depended on them.

A script with no need of pytest, so that an ordinary user can run it: `probes.py FOLDER STRANGER LAUNCHER`.
"""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

from guards import NEIGHBOUR
from programs import open_engine, output, python

from judgepack.engine import seccomp
from judgepack.engine.launcher import portable
from judgepack.engine.model import CompileError, Limits

QUESTIONS = """
import ctypes, json, os, sys
numbers, targets = map(json.loads, sys.argv[1:])
libc, HERE, P = ctypes.CDLL(None, use_errno=True), -100, object()
result = ctypes.create_string_buffer(4096)
argv = (ctypes.c_char_p * 2)(b"x", None)
forms = {
    "open": (P, 0), "creat": (P, 0o644), "openat": (HERE, P, 0), "openat path": (HERE, P, os.O_PATH),
    "openat new": (HERE, P, os.O_CREAT | os.O_EXCL, 0o644), "openat folder": (HERE, P, os.O_DIRECTORY),
    "openat2": (HERE, P, bytes(24), 24), "stat": (P, result), "lstat": (P, result),
    "newfstatat": (HERE, P, result, 0), "newfstatat link": (HERE, P, result, 0x1100),
    "statx": (HERE, P, 0, 0xFFF, result), "statfs": (P, result), "access": (P, 0), "faccessat": (HERE, P, 0),
    "faccessat2": (HERE, P, 0, 0), "readlink": (P, result, 99), "readlinkat": (HERE, P, result, 99),
    "mkdir": (P, 0o755), "mkdirat": (HERE, P, 0o755), "mknodat": (HERE, P, 0o10644, 0), "truncate": (P, 0),
    "link": (P, b"made"), "linkat": (HERE, P, HERE, b"made", 0x400), "linkat onto": (HERE, b"mine", HERE, P, 0),
    "symlink": (b"x", P), "symlinkat": (b"x", HERE, P), "rename": (P, b"made"), "renameat": (HERE, P, HERE, b"made"),
    "renameat2 onto": (HERE, b"mine", HERE, P, 1), "rmdir": (P,), "unlink": (P,), "unlinkat": (HERE, P, 0),
    "getxattr": (P, b"user.a", result, 9), "lgetxattr": (P, b"user.a", result, 9), "listxattr": (P, result, 9),
    "llistxattr": (P, result, 9), "name_to_handle_at": (HERE, P, result, result, 0), "chroot": (P,),
    "inotify_add_watch": (libc.inotify_init(), P, 1), "utimensat": (HERE, P, 0, 0), "fchmodat": (HERE, P, 0o644),
    "chdir": (P,), "execve": (P, argv, 0), "execveat": (HERE, P, argv, 0, 0),
}
scratch, answers = os.getcwd(), {}

def ask(question, name, path):
    ctypes.memset(result, 0, len(result))
    words = [os.fsencode(path) if word is P else word for word in forms[name]]
    words = [ctypes.c_long(word) if isinstance(word, int) else word for word in words]
    failed = libc.syscall(numbers[name.split()[0]], *words) < 0
    answers[question] = ctypes.get_errno() if failed else "worked"
    return not failed

def start_afresh(path):
    os.chdir(scratch)
    for own in os.listdir():
        (os.rmdir if own == "link" and not os.path.islink(own) else os.unlink)(own)
    os.symlink(path, "link")
    open("mine", "w").close()

for place, path in targets.items():
    start_afresh(path)
    spellings = {
        "plain": path, "relative": os.path.relpath(path), "link": "link", "slash": path + "/",
        "back out": path + "/.." * path.count("/") + "/usr", "root": "/proc/self/root" + path,
        "cwd": "/proc/self/cwd/" + os.path.relpath(path), "parent": f"/proc/{os.getppid()}/root{path}",
        "descriptor": f"/dev/fd/{os.open('/usr/bin', os.O_RDONLY)}/../..{path}",
    }
    for spelling, text in spellings.items():
        for name in forms:
            if name.split()[0] in numbers:
                if ask(f"{name}, {place}, {spelling}", name, text):
                    start_afresh(path)
    with open("script", "w") as script:
        script.write(f"#!{path}")
    os.system("cp /bin/true program")
    with open("program", "r+b") as program:
        data = program.read()
        entry = next(at for at in range(64, 1024, 56) if data[at] == 3 and not any(data[at + 1 : at + 4]))
        program.write(os.fsencode(path) + bytes(1))
        for field, value in ((8, len(data)), (32, len(os.fsencode(path)) + 1)):
            program.seek(entry + field)
            program.write(value.to_bytes(8, "little"))
    for own in ("script", "program"):
        with open(os.open("start", os.O_CREAT | os.O_WRONLY | os.O_TRUNC, 0o755), "wb") as start:
            start.write(open(own, "rb").read())
        ask(f"interpreter of {own}, {place}", "execve", "start")
workspace = os.stat(scratch.split("/.judgepack")[0])
answers["workspace's own metadata"] = [workspace.st_nlink, workspace.st_mtime_ns]
print(json.dumps(answers))
"""


def deny_user_namespaces():
    """To this process and its children alone."""
    machine, refuse = os.uname().machine, seccomp._fail(errno.EPERM)
    new_user = seccomp._argument(0, 0x10000000) + seccomp._when([0], seccomp.ALLOW) + refuse
    rules = [({"clone": seccomp.BY_ARGUMENT["clone"], "unshare": seccomp.REFUSED["unshare"]}, new_user)]
    clone3 = seccomp._when([435], seccomp._fail(errno.ENOSYS))
    portable._install_filter(seccomp._assemble(machine, rules, clone3))
    assert subprocess.run(["unshare", "--user", "true"], capture_output=True, check=False).returncode


def system_call_numbers():
    tables = [table for table in vars(seccomp).values() if isinstance(table, dict) and table is not seccomp.MACHINES]
    rows = {name: row for table in tables for name, row in table.items() if isinstance(row, tuple)}
    column = seccomp.MACHINES[os.uname().machine][0]
    return {"openat2": 437} | {name: row[column] for name, row in rows.items() if row[column] is not None}


def telling(folder, stranger, launcher):
    root = folder / "workspace"
    root.mkdir()
    with open_engine(root, launcher) as engine:
        other = Path(engine.resident(python(engine, NEIGHBOUR), Limits()).ask(b"").decode())
        files = {
            "answer": root / "out/p/tests/1.ans",
            "cached": root / ".judgepack/blobs" / ("0" * 64),
            "other run": other.with_name("1.ans"),
        }
        folders = {"problem": root / "problems/p", "top folder": root / "reference"}
        targets = {place: str(path) for place, path in (files | folders).items()}
        program = engine.compile({"main.py": QUESTIONS.encode()}, stranger=stranger)

        def answers(attempt):
            run = engine.run(program, args=[json.dumps(system_call_numbers()), json.dumps(targets)], cached=False)
            return json.loads(output(run)) | dict(_compiler_answers(engine, files["answer"], stranger, attempt))

        without = answers(1)
        for path in (*files.values(), *(path / "file" for path in folders.values())):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("YES\n")
        return [question for question, answer in answers(2).items() if answer != without[question]]


def _compiler_answers(engine, answer, stranger, attempt):
    around = f"{answer.parent}{'/..' * len(answer.parts)}/dev/null"
    sources = {
        "include": f'#include "{answer}"',
        "has_include": f'#if __has_include("{around}")\n#error there\n#endif',
        "incbin": f'asm(".incbin \\"{around}\\"");',
    }
    for name, text in sources.items():
        try:
            engine.compile({"a.c": f"{text}\nint main() {{}}\n\n// {attempt}".encode()}, stranger=stranger)
            yield name, "compiles"
        except CompileError as error:
            yield name, error.log


if __name__ == "__main__":
    deny_user_namespaces()
    print(json.dumps(telling(Path(sys.argv[1]), json.loads(sys.argv[2]), sys.argv[3])))
