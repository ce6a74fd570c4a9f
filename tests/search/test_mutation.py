"""Probing and mutating solutions written the way contestants write them."""

import re
from contextlib import contextmanager

import pytest
from support import Space

from judgepack.engine.engine import Engine
from judgepack.judging.judge import Judge
from judgepack.judging.witnesses import witnesses
from judgepack.search.budget import WorkClock
from judgepack.search.comparing import ComparedSolution
from judgepack.search.dictionary import dictionary_of
from judgepack.search.goals import Trial
from judgepack.search.mutation.cpp import CppFinder
from judgepack.search.mutation.instrumented import instrument
from judgepack.search.mutation.java import JavaFinder
from judgepack.search.mutation.python import PythonFinder
from judgepack.search.mutation.server import PLAIN, RunOrder
from judgepack.search.mutation.sites import VARIANTS
from judgepack.search.mutation.trace import EQUAL
from judgepack.search.quick_checker import QuickChecker
from judgepack.search.sources import Draw
from judgepack.workspace.load import find_workspace, load_problem

CPP = r"""
#include <bits/stdc++.h>
using namespace std;
#define int long long
#define rep(i, n) for (int i = 0; i < (n); ++i)
#define all(v) v.begin(), v.end()
const int MOD = 1e9 + 7, N = 1005;
constexpr int twice(int x) { return 2 * x; }
int seen[N], steps[] = {0, 1, -1};
template <class T> T& larger(T& a, T& b) { return a < b ? b : a; }
struct Item {
    int value; Item* next = 0;
    bool operator<(const Item& other) const { return value < other.value; }
};
int never_called(int x) { return x < 31337 ? 1 : 2; }
signed main() {
    ios::sync_with_stdio(false); cin.tie(0);
    int n; cin >> n;
    vector<Item> items(n);
    array<int, twice(2)> unused{};
    char label[] = "sum";
    rep(i, n) cin >> items[i].value;
    sort(all(items));
    int total = 0;
    auto add = [&](const Item& item) { if (item.next == 0) total += item.value; else return; };
    for (auto it = items.begin(); it != items.end(); it = it + 1) add(*it);  // a < b
    switch (n % 2) { case 1: seen[n] = 1; break; default: break; }
    n = n ?: 5;
    total += n - items.size();
    if (total == 777) total = total * 1;
    if (string(label) == "sum") cout << total * 4000000 / 4000000 << "\n"; else cout << larger(n, total);
}
"""
PYTHON = """\
import sys, threading
from collections import deque
# 求和
def never_called(x): return 1 if x < 31337 else 2
def main():
    n = int(input()); values = deque(map(int, sys.stdin.readline().split()))
    total: int = 0
    while values:
        if 0 <= (x := values.pop()) < 5 or not x: total += x; continue
        total += sum([y for y in [x] if y != 0]) if n > 0 else 0
    match n:
        case 1: pass
    if total == 777:
        total = total * 1
    print(f"{total * 4000000 // 4000000:d}" if "a" in "abc" else -1)
if __name__ == "__main__":
    threading.Thread(target=main).start()
"""
JAVA = """
import java.util.*;
public class Sum implements Runnable {
    static final int ONE = 1;
    static long total;
    final Scanner in;
    Sum() { in = new Scanner(System.in); }
    static int neverCalled(int x) { return x < 31337 ? 1 : 2; }
    public void run() {
        int n = in.nextInt(), sign;
        List<Integer> values = new ArrayList<>();
        for (int i = 0; i < n; i++) values.add(in.nextInt());
        if (n > 0) sign = 1; else sign = -1;
        Object boxed = n;
        if (boxed instanceof Integer count) n = count;
        byte small = 3;
        char letter = 'a' + 1;
        switch (n % 2) { case ONE: small++; break; default: break; }
        outer: for (;;) { while (true) break outer; }
        for (Integer x : values) if (x != null && (n > 0) == true) total += Math.max(x, x) * sign;
        long product = 1L * n % 7 * n % 7 * n % 7 * n % 7 * n % 7 * n % 7 * n % 7 * n % 7 * n % 7 * n % 7;
        if (total == 777) total = total * 1;
        System.out.println("" + total * 4000000 / 4000000);
        System.exit(0);
    }
    public static void main(String[] args) { new Thread(null, new Sum(), "", 1 << 26).start(); }
}
"""


@contextmanager
def probing(space, name, code):
    space.add_sum()
    space.write(f"reference/sum/accepted/{name}", code)
    problem = load_problem(find_workspace(space.root), "sum")
    with Engine(problem.workspace) as engine:
        judge = Judge(engine, problem)
        yield instrument(QuickChecker(judge), ComparedSolution.of(witnesses(judge)[0]), deadline=None)


@pytest.fixture(
    scope="module", params=[("a.cpp", CPP), ("a.py", PYTHON), ("Sum.java", JAVA)], ids=["cpp", "python", "java"]
)
def subject(request, tmp_path_factory):
    space, (name, code) = Space(tmp_path_factory.mktemp("mutation")), request.param
    with probing(space, name, code.replace("\n", "\r\n").encode()) as probed:
        yield probed


def killed_by(subject, data):
    run = subject.trace(data, 5)
    trial = Trial(Draw(None, data, ""), run.output, run.seconds)
    numbers = subject.killed(trial, list(subject.at_risk(run.trace)), run.seconds, 60, WorkClock())
    return {subject.mutants[number].diff for number in numbers}


@pytest.mark.parametrize("flags", ["-std=c++11 -O2", "-std=c++14 -O2 -Wall -Werror -static"])
def test_a_solution_is_probed_under_the_flags_of_an_older_judge(space, flags):
    space.write("contest.yaml", f"languages:\n  cpp:\n    flags: {flags}\n")
    code = """
        #include <iostream>
        using namespace std;
        int size, data[100];  // From C++17, both names are ambiguous.
        int main() {
            double total = 0;
            cin >> size;
            for (int i = 0; i < size; i++) cin >> data[i];
            for (int i = 0; i < size; i++) { if (data[i]) total += data[i] + 0; }
            cout << total << "\\n";
        }
    """
    with probing(space, "a.cpp", code) as probed:
        assert probed.trace(b"3\n7 0 9\n", 5).output == b"16\n"
        assert {site.probe for site in probed.sites} >= {"compare", "condition", "value", "store", "loop"}
        assert {number // VARIANTS for number in probed.mutants} == set(range(len(probed.sites)))
        assert killed_by(probed, b"3\n7 0 9\n") > killed_by(probed, b"1\n0\n")


def test_the_probed_copy_still_solves_the_problem(subject):
    assert subject.trace(b"4\n1 0 -7 1000\n", 5).output == b"994\n"


def test_a_special_case_is_seen_and_killed_only_when_reached(subject):
    site = next(mutant.site for mutant in subject.mutants.values() if "total == 777 -> total <= 777" in mutant.diff)
    missed, hit = (subject.trace(b"2\n700 %d\n" % last, 5).trace for last in (70, 77))
    assert missed.last_compared(site) == (770, 777)
    assert [trace.at(site) >> EQUAL & 1 for trace in (missed, hit)] == [0, 1]
    special = "total * 1 -> total + 1"
    assert not any(special in diff for diff in killed_by(subject, b"2\n700 70\n"))
    assert any(special in diff for diff in killed_by(subject, b"2\n700 77\n"))


def test_a_mutant_that_the_trace_clears_is_indeed_not_killed(subject):
    data = b"3\n4 -9 4\n"
    run = subject.trace(data, 5)
    cleared = sorted(set(subject.counted()) - set(subject.at_risk(run.trace)))
    assert cleared
    assert list(subject.killed(Trial(Draw(None, data, ""), run.output, run.seconds), cleared, 1, 60, WorkClock())) == []


def test_a_loop_that_ends_early_is_killed_only_by_an_input_that_needs_more_passes(subject):
    def cut(data):
        return {diff.partition("(only the ")[2].partition(")")[0] for diff in killed_by(subject, data)} - {""}

    assert "first pass" in cut(b"2\n7 8\n")
    assert "first 2 passes" not in cut(b"2\n7 8\n")
    assert "first 2 passes" in cut(b"3\n7 8 9\n")


ADDING = {
    "a.cpp": """
        #include <cstdio>
        int main() {
            int n, x, total = 0;
            scanf("%d", &n);
            for (int i = 0; i < n; i++) { scanf("%d", &x); if (x > 0) total += x * 1; }
            printf("%d\\n", total);
        }
    """,
    "a.py": """
        input()
        total = 0
        for x in [int(word) for word in input().split()]:
            if x > 0:
                total += x * 1
        print(total)
    """,
    "Sum.java": """
        public class Sum {
            public static void main(String[] args) {
                java.util.Scanner in = new java.util.Scanner(System.in);
                int n = in.nextInt(), total = 0;
                for (int i = 0; i < n; i++) { int x = in.nextInt(); if (x > 0) total += x * 1; }
                System.out.println(total);
            }
        }
    """,
}


@pytest.mark.parametrize("name", ADDING)
def test_a_lapse_makes_the_mistake_of_its_mutant_only_once(space, name):
    with probing(space, name, ADDING[name]) as probed:

        def totals(*parts):
            """Of the mutant itself, and then of its lapses at the first four chances."""
            number = next(number for number, each in probed.mutants.items() if all(map(each.diff.count, parts)))
            runs = probed.server.run([RunOrder(number, b"3\n1 20 300\n", moment=moment) for moment in range(5)], 5, 60)
            return [int(run.output) for run in runs]

        for dropping in (("total += x", "(removed)"), ("x > 0 -> x < 0",), ("x > 0 -> ", "alse")):
            assert totals(*dropping) == [0, 320, 301, 21, 321]
        assert totals(": 1 -> 1 + 1") == [642, 322, 341, 621, 321]
        assert totals("x * 1 -> x + 1") == [324, 322, 322, 322, 321]


MACRO_LOOPS = """
#include <cstdio>
#define rep(i, n) for (int i = 0; i < (n); ++i)
#define from(i, a, n) for (i = a; i < n; i++)
#define pick(a, b, c, name, ...) name
#define each(...) pick(__VA_ARGS__, from, rep)(__VA_ARGS__)
int main() {
    int n, j, a[100], total = 0;
    scanf("%d", &n);
    rep(i, n) scanf("%d", a + i);
    if (n > 1) rep(i, n - 1) total += a[i]; else total = 0;
    each(j, n - 1, n) { total += a[j]; }
    printf("%d\\n", total);
}
"""


def test_a_loop_that_is_written_as_a_macro_is_cut_short_too(space):
    with probing(space, "a.cpp", MACRO_LOOPS) as probed:
        assert [probed.trace(data, 5).output for data in (b"1\n7\n", b"3\n7 8 9\n")] == [b"7\n", b"24\n"]
        killed = {diff.partition(": ")[2] for diff in killed_by(probed, b"3\n7 8 9\n") if "only the" in diff}
    assert killed == {"rep(i, n - 1) (only the first pass)", "rep(i, n - 1) (only the last pass)"}
    of_each = [mutant.diff for mutant in probed.mutants.values() if "each(j, n - 1, n) (only" in mutant.diff]
    assert of_each and not any("last" in diff for diff in of_each)


def test_a_solution_is_probed_however_many_of_its_probes_do_not_compile(space):
    # No two iterators can be added, and a constant expression can call no probe.
    lengths = "".join(f"int length{at}(Place a, Place b) {{ return b - a; }}\n" for at in range(12))
    code = (
        f"#include <cstdio>\n#include <vector>\nusing Place = std::vector<int>::iterator;\n{lengths}"
        f"const auto last = [](bool stop) {{ {'if (stop) return 1; ' * 4} return 2; }};\n"
        "static_assert(last(false) == 2);\n"
        'int main() { int n, x, total = 0; scanf("%d", &n);\n'
        'for (int i = 0; i < n; i++) { scanf("%d", &x); total += x; }\nprintf("%d\\n", total); }\n'
    )
    with probing(space, "a.cpp", code) as probed:
        assert any("i < n -> i <= n" in diff for diff in killed_by(probed, b"3\n7 8 9\n"))


LIBRARIES = {
    CppFinder: (
        "int spare{0}(int x) {{ return x < 31337 ? x + {0} : 2; }}\n",
        "#define HALF(x) halved(x)\nint halved(int x) { return x / 4001; }\nint graded(int x) { return x + 4002; }\n"
        "struct Item { int key; bool operator<(Item other) { return key + 4003 < other.key; } } item;\n"
        "int main() { int n = HALF(8); n += 4004; }\n",
    ),
    PythonFinder: (
        "def spare{0}(x): return x + {0} if x < 31337 else 2\n",
        "def halved(x): return x // 4001\ndef graded(x): return x + 4002\n"
        "class Item:\n    def __lt__(self, other): return halved(self.key) + 4003 < other.key\nprint(Item(), 4004)\n",
    ),
    JavaFinder: (
        "class Spare{0} {{ int get(int x) {{ return x < 31337 ? x + {0} : 2; }} }}\n",
        "class Item { public int compareTo(Item other) { return 4003; } }\n"
        "class Main { static int halved(int x) { return x / 4001; } static int graded(int x) { return x + 4002; }\n"
        "public static void main(String[] args) { Item item = null; int n = halved(4004); } }\n",
    ),
}


@pytest.mark.parametrize("finder", LIBRARIES, ids=["cpp", "python", "java"])
def test_a_long_library_that_nothing_calls_leaves_the_sites_to_the_code_in_use(finder):
    spare, used = LIBRARIES[finder]
    source = ("".join(map(spare.format, range(400))) + used).encode()
    texts = {source[site.start : site.end] for site in finder(source, False, callers=b"graded(1);").sites()}
    assert {b"4001", b"4002", b"4003", b"4004"} <= texts
    assert b"31337" not in texts


def test_mutants_read_as_source_and_leave_out_code_that_never_ran(subject):
    subject.trace(b"3\n1000 1000 1000\n", 5)
    shown = [subject.mutants[number].diff for number in subject.counted()]
    assert any("total * 4000000 (cut to 32 bits)" in diff for diff in shown) or subject.name.endswith(".py")
    assert len(set(shown)) == len(shown) > 20
    assert not [diff for diff in shown if re.search(r"31337|\b_\w+\(|[jJ]p[_.]|\(\(", diff)]


def test_steps_grow_with_the_input_and_are_the_same_in_every_run(subject):
    few, again, many = (
        subject.steps(b"%d\n%b\n" % (n, b" ".join([b"9"] * n)), [], 5, WorkClock())[PLAIN] for n in (5, 5, 50)
    )
    assert few == again < many / 2


def test_a_batch_gives_each_input_its_own_output(subject):
    assert subject.server.outputs([b"2\n1000 1000\n", b"1\n3\n", b"1\n-40\n"], 5) == [b"2000\n", b"3\n", b"-40\n"]


def test_the_dictionary_has_strings_and_numbers():
    found = dictionary_of(['#include "x.h"\nif (s == "open sesame" || n > 1e9 + (1 << 20)) x = 1\'000;', "Say `abra`."])
    assert found.words == ("open sesame", "open", "sesame", "abra")
    assert found.numbers == (10**9, 2**20, 1000)
