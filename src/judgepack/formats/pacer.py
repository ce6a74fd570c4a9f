"""The accepted submission that gives a legacy ICPC package its time limit.

That format has no field for one: Kattis multiplies the slowest accepted run by `time_multiplier` and rounds up to
whole seconds. With a multiplier of 1 and a submission that lasts just over N - 1 seconds, the limit is N on any machine
that is fast enough for the problem, and nothing measured enters the archive. It lasts that long on every test, so
the limit holds whichever tests are later edited or removed.
"""

from __future__ import annotations

import re
from pathlib import PurePosixPath
from string import Template

from judgepack.formats.draft import Draft
from judgepack.formats.names import is_python
from judgepack.formats.solutions import accepted, sources_of
from judgepack.programming_languages import language_name
from judgepack.workspace.model import Solution

_FOLDER = "submissions/accepted/time_limit_pacer"
_ABRUPT_EXIT = re.compile(rb"\b(_exit|_Exit|quick_exit)\b")
_PURPOSE = "Sets the time limit: after the solution beside this file has run, stays busy until $busy s have been used."

_C = Template(f"""\
/* {_PURPOSE} */
#include <time.h>

__attribute__((destructor)) static void pace(void) {{
    while (clock() < $busy * CLOCKS_PER_SEC)
        for (volatile int step = 0; step < 100000; step = step + 1) {{}}
}}
""")

# It imports next to nothing: PyPy alone nearly fills a small memory limit.
_PYTHON = Template(f'''\
"""{_PURPOSE}"""

import atexit
import os
import time


def pace(clock=time.process_time):
    while clock() < $busy:
        pass


atexit.register(pace)
with open(os.path.join(os.path.dirname(__file__), "paced.py"), "rb") as source:
    solution = compile(source.read(), "paced.py", "exec")
exec(solution)
''')


def add_pacer(draft: Draft, runnable: list[Solution], seconds: int) -> bool:
    """False when no accepted solution can be paced: it must be C, C++ or Python, and run its exit handlers."""
    values = {"busy": f"{seconds - 0.8:.1f}"}
    candidates = [solution for solution in accepted(draft) if solution in runnable]
    for solution in sorted(candidates, key=lambda solution: is_python(solution.path.name)):
        files = sources_of(draft, solution)
        main = next(iter(files))
        if any(_ABRUPT_EXIT.search(text) for text in files.values()):
            continue
        if language_name(main) in ("c", "cpp"):
            draft.add_all(_FOLDER, {**files, f"time_limit_pacer{PurePosixPath(main).suffix}": _C.substitute(values)})
            return True
        if is_python(main) and len(files) == 1 and not draft.problem.grader:
            draft.add_all(_FOLDER, {"main.py": _PYTHON.substitute(values), "paced.py": files[main]})
            return True
    return False
