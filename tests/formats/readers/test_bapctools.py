import pytest
from formats.readers.packages import DOUBLE, doubling

from judgepack.diagnostics import Rejected

PACKAGE = {
    "problem.yaml": "name: Double\n",
    "generators/say.py": "import sys\nfrom digits import last\nprint(last(sys.argv[1]))\n",
    "generators/digits.py": "def last(text):\n    return text[-2:]\n",
    "generators/write.py": "import sys\nprint(77, file=open(sys.argv[1] + '.in', 'w'))\n",
    "generators/manual/big.in": "50\n",
    "submissions/accepted/a.py": "print(2 * int(input()), end=' \\n')\n",
    "submissions/accepted/b.py": DOUBLE,
}


def listing(text):
    return PACKAGE | {"generators/generators.yaml": text}


def test_listed_tests_are_typed_copied_or_generated(bring, space):
    got = bring(
        listing("""
        solution: /submissions/accepted/b.py
        data:
          sample:
            data:
              - '': {in: 1, ans: 2}
          secret:
            testdata.yaml: {output_validator_flags: case_sensitive}
            data:
              - big: {copy: manual/big}
              - counted: {generate: "say.py 1{count}", count: 2}
              - written: write.py {name}
              - typed: {in: 9}
          invalid_input:
            data: {word: {in: x}}
        """)
        | {"data/sample/testdata.yaml": "output_validator_flags: case_sensitive"}
    )
    assert (got.samples, got.undecided) == (["1"], "")
    assert (got.keys["checker"], got.keys["reference"]) == ("tokens", "accepted/b.py")
    assert [recipe["name"] for recipe in got.keys["tests"]] == ["3-counted-1", "4-counted-2", "5-written", "6-typed"]
    space.run("build")
    assert b"".join(space.files("out/double/tests/*.ans").values()) == b"2\n100\n22\n24\n154\n18\n"


def test_seeds_are_those_of_bapctools(bring):
    got = bring(
        listing("""
        data:
          secret:
            data:
              a: say.py {seed}
              b: {generate: "say.py {seed:1}", count: 2..=2, random_salt: x}
        """)
    )
    assert [recipe["generator"] for recipe in got.keys["tests"]] == ["say.py 1107973987", "say.py 40635624"]


def test_included_tests_join_a_second_group(bring):
    got = bring(
        listing("""
        data:
          secret:
            testdata.yaml: {on_reject: continue, grader_flags: sum}
            data:
              - small:
                  testdata.yaml: {accept_score: 30, grader_flags: min}
                  data: {a: {in: 1}}
              - large:
                  testdata.yaml: {accept_score: 70, grader_flags: min}
                  include: [small]
                  data: {b: {in: 2}}
        """)
        | {"problem.yaml": "type: scoring"}
    )
    assert got.subtasks == [("small", 30, "all", "", "1"), ("large", 70, "all", "", "1 2")]


def test_tests_that_are_already_made_are_not_made_again(bring):
    stored = {"data/secret/01-a.in": "5\n", "data/secret/01-a.ans": "10\n"} | doubling("data/secret/unlisted-", 7)
    got = bring(listing("data: {secret: {data: [a: say.py 5, b: say.py 6]}}") | stored)
    assert (got.inputs, [recipe["generator"] for recipe in got.keys["tests"]]) == (["5", "7"], ["say.py 6"])


@pytest.mark.parametrize(
    ("test", "doubt"),
    [
        ("absent.py 1", "lists `secret/b`"),
        ("{copy: manual/absent}", "lists `secret/b`"),
        ("{generate: say.py 2, ans: 5}", "answers of their own"),
        ("{generate: say.py 2, solution: /generators/hints.py}", "written by /generators/hints.py"),
        ("{generate: say.py 2, shuffle: yes}", "sets `shuffle`"),
    ],
)
def test_what_cannot_be_made_here_is_undecided(bring, test, doubt):
    assert doubt in bring(listing(f"data: {{secret: {{data: {{a: say.py 1, b: {test}}}}}}}")).undecided


@pytest.mark.parametrize(
    ("secret", "cause"),
    [
        ("{data: {a: {generate: say.py, count: 1000000000000}}}", "from 1 to 100"),
        ("{include: [later]}", "no earlier test"),
        ("{data: [[]]}", "keys are expected"),
        ('{data: {a: say.py "}}', "not a command"),
    ],
)
def test_a_broken_listing_is_refused(bring, secret, cause):
    with pytest.raises(Rejected, match=cause):
        bring(listing(f"data: {{secret: {secret}}}"))
