"""The rules of testlib_checker.cpp, as an ICPC output validator."""

import sys
from pathlib import Path

with open(sys.argv[1]) as file:
    n = int(file.read())
jury, got = int(Path(sys.argv[2]).read_text()), sys.stdin.buffer.read().strip()
if not got.isdigit() or int(got) < 2 or n % int(got):
    with open(sys.argv[3] + "judgemessage.txt", "w") as file:
        print("that is no divisor", file=file)
    sys.exit(43)
if int(got) < jury:
    sys.exit(1)
if int(got) > jury:
    Path(sys.argv[3], "score_multiplier.txt").write_text("0.5")
sys.exit(42)
