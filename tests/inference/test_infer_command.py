import gzip

SPEC = "title: Old\ntime_limit: 1s\nmemory_limit: 256MB\n"
VALIDATOR = """
    import sys
    n = int(input())
    a = list(map(int, input().split()))
    assert 1 <= n <= 30 and len(set(a)) == len(a) == n and all(1 <= x <= 500 for x in a)
    sys.exit(42)
"""


def add_old(space, more="", validator=VALIDATOR):
    space.write("problems/old/problem.yaml", SPEC + "validators: [old.py]\n" + more)
    space.write("problems/old/statement.en.md", "Print the sum.\n")
    space.write("validators/old.py", validator)
    space.write("problems/old/samples/1.in", "3\n5 1 9\n")
    space.write("problems/old/tests/a.in", "1\n480\n")
    space.write("problems/old/tests/b.in.gz", gzip.compress(b"5\n2 77 3 400 12\n"))
    space.write("reference/old/accepted/sum.py", "input()\nprint(sum(map(int, input().split())))\n")


def test_the_draft_can_be_pasted_and_no_file_changes(space):
    add_old(space)
    before = {name: data for name, data in space.files("**/*").items() if not name.startswith(".judgepack")}
    draft = space.run("infer", "old").stdout.decode()
    assert draft == "input: |\n  n\n  a[n]\nconstraints: |\n  1 <= n <= 30\n  1 <= a <= 500\n  distinct(a)\n"
    assert {name: data for name, data in space.files("**/*").items() if not name.startswith(".judgepack")} == before
    add_old(space, draft)
    assert space.run("gen", "old", "--shape", "largest").stdout.startswith(b"30\n")


def test_tests_that_are_only_commands_count(space):
    add_old(space, "tests:\n  - generator: wide.py\n", validator="import sys\nsys.exit(42)\n")
    space.write("generators/wide.py", "print(2)\nprint(-9990, 4)\n")
    result = space.json("infer", "old")
    assert {"text": "-10^4 <= a <= 500", "observed": "all"} in result["constraints"]
    assert "it accepts junk" in result["diagnostics"][0]["message"]


def test_a_validator_that_refuses_the_tests_is_not_asked(space):
    add_old(space, validator="import sys\nsys.exit(43)\n")
    done = space.run("infer", "old")
    assert "this validator was not asked: it refuses problems/old/tests/a.in" in done.stderr.decode()
    assert b"# observed" in done.stdout


def test_a_validator_that_loops_on_an_illegal_input_is_stopped(space):
    add_old(space, validator=VALIDATOR.replace("    assert", "    while n == 0: pass\n    assert"))
    done = space.run("infer", "old")
    assert b"1 <= n <= 30\n" in done.stdout
    assert "ran out of time on some inputs, which were taken to be illegal" in done.stderr.decode()


def test_a_zero_with_a_minus_sign_is_pointed_out(space):
    space.write("problems/old/problem.yaml", SPEC)
    space.write("problems/old/tests/a.in", "2\n1.5\n-0.00\n")
    space.write("problems/old/tests/b.in", "1\n-0.25\n")
    said = space.run("infer", "old").stderr.decode()
    assert "problems/old/tests/a.in:3: s had to be drafted as text: `-0.00` is not a number" in said


def test_no_tests(space):
    space.write("problems/old/problem.yaml", SPEC)
    assert "no tests to learn from" in space.run("infer", "old", code=2).text
