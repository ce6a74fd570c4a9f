"""What makes a run in a copy of a solution cheap, and what keeps it short."""

import os
import sys
from contextlib import contextmanager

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


@contextmanager
def java_copy(space, source):
    space.add_sum()
    path = space.write("reference/sum/accepted/Z.java", source)
    problem = load_problem(find_workspace(space.root), "sum")
    with Engine(problem.workspace, jobs=1) as engine:
        judge = Judge(engine, problem)
        served = SolutionSource(judge, path, judge.compile(path)).served([])
        yield served and served.server


def test_a_java_run_is_bounded_though_it_works_in_another_thread_and_meets_no_probe(space):
    with java_copy(space, THREADED) as server:
        (only,) = server.run([RunOrder(PLAIN, b"1")] * 5, 5, budget=0.02)
        assert (only.output, only.seconds >= 0.03) == (b"7", True)
        assert [run.status for run in server.run([RunOrder(PLAIN, b"-1")] * 2, 0.01, budget=60)] == [Status.STOPPED]
        assert [b"7"] in (server.outputs([b"0"], 5) for _ in range(2))


STATEFUL = """
import java.util.*;
public class Z {
    static final long WIDE = 1L << 40;
    static final double HALF = 0.5;
    static final int GIVEN = new Scanner(System.in).nextInt(), SHARE = 12 / GIVEN;
    static final List<Integer> SEEN = new ArrayList<>();
    static int unset, set = 7;
    static class Other { static int count%s; }
    public static void main(String[] arguments) {
        SEEN.add(GIVEN);
        Runnable counting = () -> unset += set++;
        counting.run();
        Other.count += GIVEN;
        System.out.printf("%%s %%d %%d %%d/%%d", SEEN, SHARE, unset, Other.count, Z.class.hashCode());
    }
}
"""


@pytest.mark.parametrize(("initialiser", "counts", "loadings"), [("", (3, 4), 1), (" = unset", (10, 11), 2)])
def test_java_classes_start_each_run_afresh_and_stay_loaded_where_they_can(space, initialiser, counts, loadings):
    with java_copy(space, STATEFUL % initialiser) as server:
        first, crashed, last = server.outputs([b"3", b"0", b"4"], 5)
    printed, classes = zip(first.split(b"/"), last.split(b"/"), strict=True)
    assert crashed is None
    assert printed == (b"[3] 4 7 %d" % counts[0], b"[4] 3 7 %d" % counts[1])
    assert len(set(classes)) == loadings


PACKAGED = """
package some.where;
public class Z {
    static int runs;
    public static void main(String[] arguments) { System.out.print(++runs); }
}
"""
STARTED_EARLY = """
public class Z {
    static int table;
    static {
        new Thread(Z::solve).start();
        try { Thread.sleep(50); } catch (InterruptedException error) {}
        table = 1;
    }
    static void solve() { System.out.print(table); }
    public static void main(String[] arguments) {}
}
"""


@pytest.mark.parametrize("source", [PACKAGED, STARTED_EARLY], ids=["in a package", "a thread in its initialiser"])
def test_a_java_copy_prints_what_the_program_would(space, source):
    with java_copy(space, source) as server:
        assert server.outputs([b"", b""], 5) == [b"1", b"1"]


RAW_STREAMS = """
import java.io.*;
public class Z {
    public static void main(String[] arguments) throws IOException {
        FileDescriptor unused = %s;
        OutputStream out = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));
        out.write(new DataInputStream(new java.io.FileInputStream( java.io.FileDescriptor.in )).read() + 1);
        out.close();
    }
}
"""


def test_a_java_solution_that_opens_the_standard_streams_itself_has_a_copy(space):
    with java_copy(space, RAW_STREAMS % "FileDescriptor.err") as server:
        assert server.outputs([b"a", b"x"], 5) == [b"b", b"y"]


def test_one_that_could_still_read_its_servers_requests_has_none(space):
    with java_copy(space, RAW_STREAMS % "FileDescriptor.in") as server:
        assert server is None
