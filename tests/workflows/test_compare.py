"""`compare`, in a folder that is no workspace."""

import pytest
from support import Space

RIGHT = "input()\nprint(max(map(int, input().split())))\n"
FROM_ZERO = "input()\nprint(max(0, *map(int, input().split())))\n"
DECLARED = ["--input", "n; a[n]", "--constraints", "1 <= n <= 1000；-9 <= a <= 9"]
GENERATOR = """\
import random, sys
random.seed(sys.argv[1])
n = random.randint(1, 4)
print(n)
print(*(random.randint(-9, 3) for _ in range(n)))
"""


@pytest.fixture
def folder(tmp_path):
    space = Space(tmp_path / "plain folder")
    (space.root / "problems").rmdir()
    space.write("right.py", RIGHT)
    space.write("from zero.py", FROM_ZERO)
    return space


def test_only_the_shrunk_input_is_left_and_nothing_is_overwritten(folder, tmp_path):
    (scratch := tmp_path / "tmp").mkdir()
    folder.write("counterexample.in", "mine\n")
    before = folder.files("**/*")
    for _ in range(2):
        done = folder.run("compare", "right.py", "from zero.py", *DECLARED, code=1, env={"TMPDIR": str(scratch)})
        assert "\nfrom zero.py gets WA" in "\n" + done.text and "counterexample-2.in" in done.text
    assert folder.files("**/*") == {**before, "counterexample-2.in": b"1\n-1\n"}
    assert len(list(folder.root.iterdir())) == 4 and not list(scratch.iterdir())


def test_a_generator_gets_a_seed(folder):
    folder.write("gen.py", GENERATOR)
    (found,) = folder.json("compare", "right.py", "from zero.py", "--generator", "gen.py", "--trials", 60, code=1)[
        "counterexamples"
    ]
    assert (found["solution"], found["actual"]) == ("from zero.py", "0\n")
    assert max(map(int, (folder.root / found["path"]).read_text().split()[1:])) == int(found["expected"]) < 0


def test_programs_keep_their_modules_and_a_tolerance_is_heeded(folder):
    folder.write("lib/near.py", "import helper\nprint(helper.largest() + 1e-9)\n")
    folder.write("lib/helper.py", "def largest():\n    input()\n    return max(map(int, input().split()))\n")
    folder.run("compare", "right.py", "lib/near.py", *DECLARED, "--checker", "float 1e-6", "--trials", 20)
    assert not (folder.root / "counterexample.in").exists()


def test_a_block_fits_on_one_line(folder):
    folder.write("rows.py", "print(sum(len(input().split()) for _ in range(int(input()))))\n")
    folder.write("two.py", "print(2)\n")
    declared = ["--input", "q; repeat q: l r", "--constraints", "1 <= q <= 5; 1 <= l <= r <= 5"]
    folder.run("compare", "rows.py", "two.py", *declared, code=1)
    assert (folder.root / "counterexample.in").read_text() == "2\n1 1\n1 1\n"


def test_an_input_too_large_for_the_brute_force_is_no_failure(folder):
    folder.write("brute.py", "n = int(input())\nwhile n > 3: pass\nprint(max(map(int, input().split())))\n")
    limit = ["--time-limit", "200ms", "--trials", 30]
    assert folder.json("compare", "brute.py", "right.py", *DECLARED, *limit)["tried"] > 0


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["right.py", "from zero.py"], "nothing says how to make inputs"),
        (["right.py", "gone.py", *DECLARED], "gone.py: no such file"),
        (["right.py", "from zero.py", "--input", "n; a[m]"], "--input:2"),
        (["right.py", "from zero.py", *DECLARED, "--time-limit", "fast"], "is not an amount"),
    ],
)
def test_a_wrong_call_is_explained(folder, words, said):
    assert said in folder.run("compare", *words, code=2).text
