"""What makes a run in a copy of a solution cheap, and what keeps it short."""

import os
import sys

import pytest
from support import Space

from judgepack.engine.engine import Engine
from judgepack.judging.judge import Judge
from judgepack.search.mutation.building import SolutionSource
from judgepack.search.mutation.server import PLAIN, RunOrder, Status
from judgepack.workspace.load import find_workspace, load_problem

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the solution asks Linux about itself")

INTROSPECTIVE = """
#include <cstdio>
#include <ctime>
#include <sched.h>
#include <stdio_ext.h>
int main() {
    bool has_buffers = __fbufsize(stdin) && __fbufsize(stdout);
    char asked[9];
    scanf("%8s", asked);
    while (asked[0] == 's' && clock() < CLOCKS_PER_SEC / 50) continue;
    cpu_set_t cores;
    sched_getaffinity(0, sizeof cores, &cores);
    printf("%d", asked[0] == 'b' ? has_buffers : CPU_COUNT(&cores));
}
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    space = Space(tmp_path_factory.mktemp("server"))
    space.add_sum()
    path = space.write("reference/sum/accepted/z.cpp", INTROSPECTIVE)
    problem = load_problem(find_workspace(space.root), "sum")
    with Engine(problem.workspace, jobs=1) as engine:
        judge = Judge(engine, problem)
        yield SolutionSource(judge, path, judge.compile(path)).served([]).server


def answers(server, *inputs):
    return [int(output) for output in server.outputs(inputs, 5)]


def test_a_run_starts_with_its_buffers_made(server):
    assert answers(server, b"buffers") == [1]


def test_quick_runs_keep_to_one_core_until_their_request_ends(server):
    every_core = len(os.sched_getaffinity(0))
    for _ in range(2):
        first, *others = answers(server, *[b"quick"] * 20)
        assert (first, min(others)) == (every_core, 1)


def test_slow_runs_may_use_every_core(server):
    every_core = len(os.sched_getaffinity(0))
    assert answers(server, b"quick", b"slow", b"slow")[-1] == every_core


THREADED = """
public class Z {
    public static void main(String[] arguments) {
        new Thread(() -> {
            long rounds = new java.util.Scanner(System.in).nextLong();
            try { while (rounds-- != 0) Thread.sleep(30); } catch (InterruptedException error) {}
            System.out.print(7);
        }).start();
    }
}
"""


def test_a_java_run_is_bounded_though_it_works_in_another_thread_and_meets_no_probe(space):
    space.add_sum()
    path = space.write("reference/sum/accepted/Z.java", THREADED)
    problem = load_problem(find_workspace(space.root), "sum")
    with Engine(problem.workspace, jobs=1) as engine:
        judge = Judge(engine, problem)
        server = SolutionSource(judge, path, judge.compile(path)).served([]).server
        (only,) = server.run([RunOrder(PLAIN, b"1")] * 5, 5, budget=0.02)
        assert (only.output, only.seconds >= 0.03) == (b"7", True)
        assert [run.status for run in server.run([RunOrder(PLAIN, b"-1")] * 2, 0.01, budget=60)] == [Status.STOPPED]
        assert [b"7"] in (server.outputs([b"0"], 5) for _ in range(2))
