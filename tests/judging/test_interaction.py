"""Interactive problems: verdicts that no race decides."""

import pytest
from judging.setups import add_problem, add_tool, build, opened
from support import Space

from judgepack.diagnostics import Undecided
from judgepack.judging.judge import Judge

# It reads n, which is 10 times a round's number plus what to do; rounds differ so that none comes from the cache.
ACTOR = r"""
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
static void say(int x) { printf("%d\n", x); fflush(stdout); }
int main() {
    int n;
    if (scanf("%d", &n) != 1) return 9;
    switch (n % 10) {
        case 0: say(2 * n); return 0;
        case 1: say(0); abort();
        case 2: say(0); for (;;) pause();
        case 3: abort();
        case 4: return 0;
        case 5: say(2 * n); abort();
        case 6: for (;;) say(0);
        case 7: close(1); abort();
        case 8: for (;;) pause();
        case 9: say(2 * n + 1); return 0;
    }
}
"""
VERDICTS = {0: "AC", 1: "WA", 2: "WA", 3: "RTE", 4: "WA", 5: "RTE", 6: "WA", 7: "RTE", 9: "PARTIAL"}


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    return Space(tmp_path_factory.mktemp("interaction"))


def verdicts(space, interactor, inputs):
    add_tool(space, interactor)
    add_problem(space, f"interactor: {interactor}", limit="200ms")
    # More jobs than cores make the machine busy.
    with opened(space, jobs=8) as (engine, problem):
        judge, put = Judge(engine, problem), engine.store.put_bytes
        actor = judge.compile(space.write("actor.c", ACTOR), stranger=True)
        return engine.map(lambda n: judge.run(actor, put(b"%d\n" % n), put(b"")).result, inputs)


@pytest.mark.parametrize(("interactor", "rounds"), [("icpc_interactor.cpp", 100), ("api_interactor.py", 3)])
def test_each_way_of_ending_has_one_verdict(shared, interactor, rounds):
    inputs = [10 * number + action for number in range(1, rounds + 1) for action in VERDICTS]
    found = {(n % 10, result.verdict) for n, result in zip(inputs, verdicts(shared, interactor, inputs), strict=True)}
    assert found == set(VERDICTS.items())


def test_a_deadlock_is_the_solutions_timeout(shared):
    (result,) = verdicts(shared, "icpc_interactor.cpp", [18])
    assert result.verdict == "TLE" and "does it flush" in result.message


def test_a_build_records_transcripts_and_keeps_stored_ones(space):
    add_tool(space, "api_interactor.py")
    add_problem(space, "interactor: api_interactor.py")
    space.write("problems/p/samples/2.in", "5\n")
    space.write("problems/p/samples/2.interaction", "<5\n> 10\n")
    space.write("reference/p/wrong_answer/chatty.py", "print(2 * int(input()))\nprint('bye')\n")
    built = build(space)
    assert built.said("error") == built.said("warning") == ""
    assert [built.tests[name].transcript.path.read_bytes() for name in "12"] == [b"<4\n>8\n", b"<5\n> 10\n"]
    assert (built.answer("n006"), built.tests["n006"].transcript, build(space).started) == (b"", None, 0)


def test_a_transcript_that_the_interactor_rejects_is_reported(space):
    add_tool(space, "api_interactor.py")
    add_problem(space, "interactor: api_interactor.py")
    space.write("problems/p/samples/1.interaction", "<4\n>7\n")
    assert "does not accept the transcript on 1 of 1 tests; test 1: not the double" in build(space).said("warning")


def test_an_interactor_that_crashes_on_a_silent_solution_is_found_by_the_build(space):
    source = """
        import sys
        n = int(open(sys.argv[1]).read())
        print(n, flush=True)
        sys.exit(42 if int(input()) == 2 * n else 43)
        """
    space.write("checkers/i.py", source)
    add_problem(space, "interactor: i.py")
    with pytest.raises(Undecided, match=r"checking an empty output.*the interactor exited with code 1: EOFError"):
        build(space)


def add_scored_dialogue(space, reference_says):
    """A solution scores the number that it says."""
    source = """
        import sys
        said = sys.stdin.read().strip()
        if not said.isdigit() or len(said) > 1:
            sys.exit(43)
        open(sys.argv[3] + "/score.txt", "w").write(said)
        sys.exit(42)
        """
    space.write("checkers/i.py", source)
    add_problem(space, "interactor: i.py\nconstant_answer: true", inputs=[6], solution=f"print({reference_says})\n")


def test_a_better_reference_lowers_the_scores_that_were_cached(space):
    space.write("reference/p/partially_accepted/two.py", "print(2)\n")
    for reference_says, score in ((4, 50), (8, 25)):
        add_scored_dialogue(space, reference_says)
        assert build(space).judged["partially_accepted/two.py"].score == score


def test_a_reference_that_does_not_compile_is_no_contestants_fault(space):
    add_scored_dialogue(space, 4)
    space.run("freeze")
    add_scored_dialogue(space, "(")
    space.write("room/ann/p.py", "print(2)\n")
    assert "not judged, so it counts as 0 for now: right.py does not compile" in space.run("score", "room", code=3).text
