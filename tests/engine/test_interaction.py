from dataclasses import replace

import pytest
from engine.programs import LIMITS, c, python

from judgepack.engine.model import Call

SAY = "#define say(text) (puts(text), fflush(stdout))"
INTERACTOR = """
    int guess;
    say("5");
    if (scanf("%d", &guess) != 1) return 43;
    say(guess == 6 ? "right" : "wrong");
    usleep(argc > 1 ? 250000 : 0);
    return guess == 6 ? 42 : 43;
"""
READ = 'char word[9]; scanf("%8s", word);'


def play(engine, body, interactor=INTERACTOR, args=(), wall=20, **options):
    solution = Call(c(engine, body, SAY), replace(LIMITS, wall=wall))
    return engine.interact(solution, Call(c(engine, interactor, SAY), LIMITS, args), **{"cached": False} | options)


def test_a_right_solution_with_its_transcript(either):
    played = play(either, f'{READ} say("6"); scanf("%8s", word);', transcript=True)
    assert played.solution.ok
    assert played.interactor.exit_code == 42
    assert played.transcript.path.read_bytes() == b"<5\n>6\n<right\n"


@pytest.mark.parametrize("then", ["abort();", f"{{ {READ} }} abort();", "sleep(600);", 'for (;;) say("1");'])
def test_a_rejection_comes_first_whatever_the_solution_does_next(engine, then):
    for played in engine.map(lambda _: play(engine, f'say("7"); {then}'), range(100)):
        assert (played.interactor_first, played.interactor.exit_code) == (True, 43)


def test_a_slow_rejection_still_comes_first(either):
    played = play(either, 'say("7"); abort();', args=("slow",))
    assert (played.interactor_first, played.interactor.exit_code) == (True, 43)


@pytest.mark.parametrize("transcript", [False, True])
def test_a_crash_comes_first_when_the_interactor_wants_more(either, transcript):
    for played in either.map(lambda _: play(either, "abort();", transcript=transcript), range(10)):
        assert (played.interactor_first, played.solution.signal, played.interactor.exit_code) == (False, 6, 43)


def test_an_early_clean_exit_leaves_the_word_to_the_interactor(either):
    played = play(either, "")
    assert (played.solution.ok, played.interactor.exit_code) == (True, 43)


def test_a_deadlock_is_the_solutions_timeout(either):
    played = play(either, f"{READ} getchar(); getchar();", wall=0.2)
    assert (played.interactor_first, played.solution.exceeded, played.interactor.exceeded) == (False, "wall", None)


def test_nobody_blocks_or_dies_writing_to_a_program_that_has_gone(either):
    flood = 'for (int i = 0; i < 100000; i++) puts("some more text"); return 42;'
    assert play(either, "", interactor=flood).interactor.exit_code == 42
    assert play(either, flood, interactor="return 42;").solution.exit_code == 42


def test_an_interactor_may_close_its_output_and_listen_on(either):
    interactor = "fclose(stdout); return getchar() == '6' ? 42 : 43;"
    assert play(either, 'while (getchar() != EOF); say("6");', interactor).interactor.exit_code == 42


def test_an_interaction_is_cached(engine):
    first = play(engine, 'say("7"); sleep(600);', cached=True)
    before = engine.started
    assert play(engine, 'say("7"); sleep(600);', cached=True) == first
    assert engine.started == before


def test_quick_runs_start_from_nothing(either):
    program = python(
        either,
        """
        import os, sys
        print(sorted(os.listdir()), sys.argv[1:], os.getenv("A"), sys.stdin.read())
        open("out", "w").write("left")
        """,
    )
    first = either.quick(
        program,
        LIMITS,
        b"longer",
        args=["x"],
        files={"in": b"", "dir/": b""},
        env={"A": "1"},
        outputs=["out", "absent"],
    )
    assert (first.stdout, first.files) == (b"['dir', 'in'] ['x'] 1 longer\n", {"out": b"left"})
    assert either.quick(program, LIMITS, b"b").stdout == b"[] [] None b\n"


def test_a_resident_answers_many_requests_and_comes_back_after_a_failure(either):
    program = python(
        either,
        """
        import sys, time
        while line := sys.stdin.buffer.readline():
            request = sys.stdin.buffer.read(int(line))
            assert request != b"crash"
            time.sleep(600 if request == b"hang" else 0)
            sys.stdout.buffer.write(b"junk" if request == b"junk" else line + request[::-1])
            sys.stdout.flush()
        """,
    )
    with either.resident(program, LIMITS) as resident:
        before = either.started
        assert [resident.ask(text) for text in (b"ab\n", b"", b"x" * 10**6)] == [b"\nba", b"", b"x" * 10**6]
        assert either.started == before + 1
        assert [resident.ask(text) for text in (b"crash", b"ab", b"junk", b"cd")] == [None, b"ba", None, b"dc"]
    with either.resident(program, replace(LIMITS, wall=0.2)) as resident:
        assert resident.ask(b"hang") is None
