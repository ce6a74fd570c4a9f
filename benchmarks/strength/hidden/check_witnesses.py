"""Confirm that every witness is legal, breaks its wrong solution and spares the second right one."""

import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

HIDDEN = Path(__file__).resolve().parent
SURVIVED, BROKEN = 0, 1


def text_of(witness):
    if "input" in witness:
        return witness["input"].encode()
    return subprocess.check_output([sys.executable, "-c", witness["python"]])


def complaints(folder, scratch):
    (right,) = (folder / "accepted").iterdir()
    witnesses = yaml.safe_load((folder / "witnesses.yaml").read_text())
    for wrong in sorted((folder / "rejected").iterdir()):
        scratch.write_bytes(text_of(witnesses[wrong.name]))
        for solution, expected in (wrong, BROKEN), (right, SURVIVED):
            command = [sys.executable, "-m", "judgepack", "hack", folder.name, scratch, solution]
            done = subprocess.run(command, cwd=HIDDEN.parent, capture_output=True, text=True)
            # A program that does not compile also exits with 1, but is reported on stderr.
            if done.returncode != expected or done.stderr:
                yield f"{folder.name}: {solution.name} on the witness for {wrong.name}\n{done.stdout}{done.stderr}"


with tempfile.TemporaryDirectory() as home:
    folders = sorted(path.parent for path in HIDDEN.glob("*/witnesses.yaml"))
    found = [complaint for folder in folders for complaint in complaints(folder, Path(home) / "witness.in")]
print("\n".join(found) or f"The witnesses of all {len(folders)} problems hold.")
sys.exit(bool(found))
