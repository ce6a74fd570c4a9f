import threading
import time
import uuid

import pytest
from engine.programs import c, eventually, marked

from judgepack.engine.model import Limits
from judgepack.engine.scheduling import Scheduler


class Crowd:
    """Counts the threads that are inside at once."""

    def __init__(self):
        self.inside, self.most = [], 0

    def visit(self):
        self.inside.append(1)
        self.most = max(self.most, len(self.inside))
        time.sleep(0.005)
        self.inside.pop()


@pytest.mark.parametrize("jobs", [1, 2, 5])
def test_nested_maps_keep_their_order_and_their_bound(jobs):
    scheduler, crowd = Scheduler(jobs, 100), Crowd()

    def leaf(number):
        with scheduler.admit(1):
            crowd.visit()
        return number

    def row(a):
        return scheduler.map(lambda b: scheduler.map(leaf, [a, b]), range(3))

    assert scheduler.map(row, range(4)) == [[[a, b] for b in range(3)] for a in range(4)]
    assert crowd.most <= jobs


def test_an_inner_map_gets_the_idle_workers():
    scheduler, together = Scheduler(3, 100), threading.Barrier(3, timeout=30)
    (arrivals,) = scheduler.map(lambda _: scheduler.map(lambda _: together.wait(), range(3)), [0])
    assert sorted(arrivals) == [0, 1, 2]


def test_the_first_failure_in_order_is_raised_and_later_items_are_dropped():
    begun = []

    def fail(number):
        begun.append(number)
        time.sleep(0.1 if number == 0 else 0)
        raise ValueError(number)

    with pytest.raises(ValueError, match="0"):
        Scheduler(2, 100).map(fail, range(100))
    assert len(begun) <= 2


def test_a_failure_stops_running_programs_and_the_engine_goes_on(engine):
    word, sleeper = uuid.uuid4().hex, c(engine, "if (argc > 1) sleep(6000);")

    def step(number):
        if number:
            return engine.run(sleeper, args=[word], limits=Limits(wall=6000))
        eventually(lambda: marked(word))
        raise ValueError

    with pytest.raises(ValueError):
        engine.map(step, range(2))
    assert not marked(word)
    assert engine.run(sleeper).ok


@pytest.mark.parametrize(("memory", "most"), [(50, 2), (60, 1), (500, 1)])
def test_runs_share_the_memory_that_there_is(memory, most):
    scheduler, crowd = Scheduler(4, 100), Crowd()

    def run(_):
        with scheduler.admit(memory):
            crowd.visit()

    scheduler.map(run, range(12))
    assert 1 <= crowd.most <= most


def test_nothing_runs_beside_a_run_that_is_alone():
    scheduler, crowd = Scheduler(4, 100), Crowd()

    def company(_):
        with scheduler.admit(1):
            before = len(crowd.inside)
            crowd.visit()
            return before + len(crowd.inside)

    def step(number):
        if number % 4:
            return company(number)
        with scheduler.alone():
            return sum(scheduler.map(company, range(2)))

    assert scheduler.map(step, range(20))[::4] == [0] * 5


def test_a_thread_that_is_alone_does_not_wait_for_one_that_waits_for_it(engine):
    program, inside, holding = c(engine, "return 5;"), threading.Event(), threading.Event()

    def shared_step():
        return engine.store.memo("shared", lambda: holding.set() or engine.run(program).exit_code)

    def step(number):
        if number:
            inside.wait()
            return shared_step()
        with engine.alone():
            inside.set()
            holding.wait()
            return shared_step()

    assert engine.map(step, range(2)) == [5, 5]
