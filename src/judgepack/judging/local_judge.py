"""Runs your program against this problem's interactor, and prints the dialogue and the verdict.

    python3 testing_tool.py sample-1.in ./solution
    python3 testing_tool.py --quiet sample-1.in python3 solution.py

Lines that start with `<` are the judge's, and those with `>` are your program's. No time or memory limit is enforced.
It needs only Python 3.9.
"""

from __future__ import annotations

import argparse
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO

ACCEPTED, REJECTED = 42, 43


def relay(source: IO[bytes], target: IO[bytes], mark: str, quiet: bool) -> None:
    for line in source:
        if not quiet:
            sys.stdout.write(mark + line.decode(errors="replace").rstrip("\r\n") + "\n")
            sys.stdout.flush()
        with suppress(OSError):
            target.write(line)
            target.flush()
    with suppress(OSError):
        target.close()


def converse(folder: Path, command: list[str], quiet: bool) -> tuple[int, int]:
    """One run. Gives the exit codes of the interactor and of the solution."""
    pipe = subprocess.PIPE
    solution = subprocess.Popen(command, stdin=pipe, stdout=pipe)
    arguments = [sys.executable, "interactor.py", "input", "answer", "feedback"]
    interactor = subprocess.Popen(arguments, cwd=folder, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
    relays = [
        threading.Thread(target=relay, args=(interactor.stdout, solution.stdin, "<", quiet), daemon=True),
        threading.Thread(target=relay, args=(solution.stdout, interactor.stdin, ">", quiet), daemon=True),
    ]
    for thread in relays:
        thread.start()
    if interactor.wait() != ACCEPTED:
        solution.kill()
    solution.wait()
    for thread in relays:
        thread.join(timeout=1)
    return interactor.returncode, solution.returncode


def judge(folder: Path, command: list[str], passes: int, quiet: bool) -> tuple[bool, str]:
    feedback = folder / "feedback"
    for _ in range(passes):
        ruling, ending = converse(folder, command, quiet)
        said = {path.stem: path.read_text(errors="replace").strip() for path in feedback.glob("*.txt")}
        if ruling == REJECTED:
            return False, f"wrong answer: {said.get('judgemessage', '')}"
        if ruling != ACCEPTED:
            return False, f"the interactor failed; is the input legal? {said.get('judgemessage', '')}"
        if ending != 0:
            return False, f"run-time error: your program ended with code {ending}"
        if "score_multiplier" in said:
            return False, f"partly right, {float(said['score_multiplier']):g} of the credit: {said['judgemessage']}"
        if not (feedback / "nextpass.in").exists():
            return True, "accepted"
        (feedback / "nextpass.in").replace(folder / "input")
        if not quiet:
            print("---", flush=True)
    return False, "the interactor asks for too many passes"


def main(interactor: bytes, passes: int) -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--quiet", action="store_true", help="print only the verdict")
    parser.add_argument("input", help="what the interactor reads, such as sample-1.in")
    parser.add_argument("command", nargs=argparse.REMAINDER, help="how to start your program")
    args = parser.parse_args()
    if not args.command:
        parser.error("say how to start your program")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "feedback").mkdir()
        (folder / "interactor.py").write_bytes(interactor)
        (folder / "answer").touch()
        try:
            text = Path(args.input).read_bytes().removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
            (folder / "input").write_bytes(text.rstrip(b"\n") + b"\n")
            accepted, verdict = judge(folder, args.command, passes, args.quiet)
        except OSError as error:
            parser.error(str(error))
    print(verdict)
    return 0 if accepted else 1
