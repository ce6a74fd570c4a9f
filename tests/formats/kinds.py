"""One small problem of each kind. In all of them the task is to double a number."""

HEAD = "title: Double\ninput: n\nconstraints: 1 <= n <= 99\ntests: [{input: '20'}, {input: '3'}]\n"
LIMITS = "time_limit: 1s\nmemory_limit: 256MB\n"
GRADER = """\
#include <stdio.h>
#include "twice.h"
int main() { int n; if (scanf("%d", &n) == 1) printf("%d\\n", twice(n)); }
"""
RELAY = """\
def check(v, output, answer):
    if output.pass_number == 1:
        output.next_pass(f"back {output.word()}\\n", keep=2 * v.n)
    return output.int() == output.kept
"""
RELAYING = "words = input().split()\nprint('x' * int(words[0]) if len(words) == 1 else {} * len(words[1]))\n"
REPORT = "def interact(v, solution):\n    solution.send(v.n)\n    solution.report(solution.int())\n"
DOUBLE, SMALL = "print(2 * int(input()))\n", "print(2 * min(int(input()), 5))\n"
KINDS = {
    "graded": (
        f"{LIMITS}grader: [grader.cpp, grader.py, twice.h]\n",
        {
            "grader.cpp": GRADER,
            "grader.py": "from twice import twice\nprint(twice(int(input())))\n",
            "twice.h": "struct Once {};\nint twice(int n);\n",
            "attachments/notes/read me.txt": "For contestants.\n",
        },
        {
            "accepted/right.cpp": '#include "twice.h"\nint twice(int n) { return 2 * n; }\n',
            "accepted/also.py": "def twice(n):\n    return n + n\n",
            "wrong_answer/small.cpp": '#include "twice.h"\nint twice(int n) { return n < 9 ? 2 * n : 0; }\n',
        },
    ),
    "handed": ("output_only: true\n", {}, {"accepted/right.py": DOUBLE, "partially_accepted/small.py": SMALL}),
    "relayed": (
        f"{LIMITS}passes: 2\nchecker: relay.py\n",
        {"relay.py": RELAY},
        {"accepted/right.py": RELAYING.format(2), "wrong_answer/once.py": RELAYING.format(1)},
    ),
    "reported": (
        f"{LIMITS}interactor: report.py\nchecker: tokens\npasses: 2\n",
        {"report.py": REPORT},
        {"accepted/right.py": DOUBLE, "wrong_answer/small.py": SMALL},
    ),
}


def add_kind(space, name, formats=()):
    keys, files, _ = KINDS[name]
    space.write(f"problems/{name}/problem.yaml", f"{HEAD}{keys}formats: [{', '.join(formats)}]\n")
    for path, text in {"statement.en.md": "Double $n$.\n", "samples/1.in": "1\n", **files}.items():
        space.write(f"problems/{name}/{path}", text)
    add_solutions(space, name, name)


def add_solutions(space, name, problem):
    for path, text in KINDS[name][2].items():
        space.write(f"reference/{problem}/{path}", text)
