"""`build --stdio`: the solutions keep opening their files, and the archives have the standard streams."""

import subprocess
import sys

from formats.making import unpack
from support import FEW_TESTS

SUM_IN_C = 'int n, x, sum = 0; fscanf(in, "%d", &n); while (n--) fscanf(in, "%d", &x), sum += x;'
SUM_IN_PYTHON = 'sum(map(int, open("sum.in").read().split()[1:]))'
SOLUTIONS = {
    "sum.py": f'import sys\nsys.stdout = open("sum.out", "w")\nprint({SUM_IN_PYTHON})\n',
    "reopened.c": f"""#include <stdio.h>
        int main() {{ FILE *in = freopen("sum.in", "r", stdin); {SUM_IN_C}
        FILE *out = fopen("sum.out", "w"); fprintf(out, "%d\\n", sum); return fclose(out); }}""",
    "streams.cpp": """#include <fstream>
        std::ifstream in("sum.in"); std::ofstream out("sum.out");
        int main() { int n, x, sum = 0; in >> n; while (n--) in >> x, sum += x; out << sum << "\\n"; out.close(); }""",
    "chatty.py": f'print("hello")\nprint({SUM_IN_PYTHON}, file=open("sum.out", "w"))\n',
}


def test_named_files_are_packed_for_the_standard_streams(space, tmp_path):
    space.add_sum(f"{FEW_TESTS}input_file: sum.in\noutput_file: sum.out\nreference: accepted/sum.py\n")
    for name, source in SOLUTIONS.items():
        space.write(f"reference/sum/accepted/{name}", source)
    assert "--stdio" in space.run("build", "--format", "luogu", code=1).text
    said = space.run("build", "--format", "luogu,domjudge", "--stdio").text
    assert "accepted/chatty.py (it passes no test on the standard streams)" in " ".join(said.split())
    assert "sum.in" not in (space.root / "out/sum/luogu/statement.en.md").read_text()
    assert "sum.in" in (space.root / "out/sum/statement.en.html").read_text()
    shipped = unpack(space.root / "out/sum/domjudge/sum.zip", tmp_path / "site") / "submissions/accepted"
    assert {path.name for path in shipped.iterdir()} == SOLUTIONS.keys() - {"chatty.py"}
    for path in sorted(shipped.iterdir()):
        command = [sys.executable, path] if path.suffix == ".py" else [tmp_path / "a.out"]
        if path.suffix != ".py":
            subprocess.run(["gcc" if path.suffix == ".c" else "g++", path], cwd=tmp_path, check=True)
        assert subprocess.check_output(command, cwd=tmp_path, input=b"2\n5 6\n") == b"11\n", path
    assert "--stdio" in space.run("build", "--format", "luogu", code=1).text
