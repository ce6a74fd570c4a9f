"""Processes that make tiny inputs for `stress`."""

import os
import signal
from functools import partial
from queue import SimpleQueue

import pytest
from workflows.test_stress_and_harden import declare

from judgepack.engine.engine import Engine
from judgepack.progress import silent
from judgepack.search.budget import Budget
from judgepack.search.makers import SharedTinyInputs
from judgepack.search.tiny import TinyInputs
from judgepack.shapes.rng import Rng
from judgepack.workflows.searching.setup import Schedule, open_evaluator
from judgepack.workspace.load import find_workspace, load_problem

INTERVALS = '"n\\nrepeat n:\\n  l r"', "1 <= n <= 9, 1 <= l <= r <= 99, 'disjoint(l, r)'", "1\n1 2\n"
SUBTASKS = "subtasks: [{name: few, points: 1, constraints: n <= 5}, {name: all, points: 1}]"


class Listing(SharedTinyInputs):
    def _sweep(self, draws, rng):
        self.swept += [draw for draw in draws if self._evaluator.is_legal(draw.data, None)]

    def inputs_of(self, sweep, rng):
        self.swept = []
        sweep(rng)
        return self.swept

    def ready_maker(self):
        self._idle.put(maker := self._idle.get(timeout=120))
        return maker._process


@pytest.fixture
def tiny(space):
    declare(space, *INTERVALS, "print(input())\n", SUBTASKS)
    problem = load_problem(find_workspace(space.root), "p")
    with Engine(problem.workspace, jobs=2) as engine:
        evaluator = open_evaluator(engine, problem, Schedule(engine, Budget(0, 100), silent))
        yield Listing(evaluator, evaluator.declaration)


def test_a_maker_gives_the_inputs_that_the_search_would_make_itself(tiny):
    with tiny.makers():
        process = tiny.ready_maker()
        for name in ("sweep_at_random", "sweep_near_draws"):
            shared = [tiny.inputs_of(getattr(tiny, name), Rng(seed)) for seed in range(5)]
            own_sweep = partial(getattr(TinyInputs, name), tiny)
            assert shared == [tiny.inputs_of(own_sweep, Rng(Rng(seed).integer(0, 2**62))) for seed in range(5)]
            assert any(shared)
        assert process.poll() is None
    assert process.returncode == -signal.SIGKILL


def test_a_maker_ends_when_judgepack_does_and_is_not_missed(tiny):
    with tiny.makers():
        process = tiny.ready_maker()
        assert os.getsid(process.pid) == process.pid
        process.stdin.close()
        process.wait(timeout=120)
        assert all(tiny.inputs_of(tiny.sweep_at_random, Rng(seed)) for seed in range(2))


def test_ctrl_c_ends_a_maker_that_is_still_starting(tiny, monkeypatch):
    started = SimpleQueue()
    monkeypatch.setattr(tiny, "_prepare", lambda maker, _: started.put(maker))
    with pytest.raises(KeyboardInterrupt), tiny.makers():
        raise KeyboardInterrupt
    assert started.get(timeout=120)._process.returncode == -signal.SIGKILL
