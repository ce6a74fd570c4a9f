"""Which inputs the pool keeps, and which it offers as parents."""

from collections import Counter

from search.trials import trial

from judgepack.search.goals import MUTANT, SMALL, WRONG
from judgepack.search.mutation.trace import Trace
from judgepack.search.pool import Pool
from judgepack.shapes.rng import Rng


def test_a_goal_is_collected_as_often_as_it_is_wanted_and_earns_less_each_time():
    pool, trials = Pool(), [trial((WRONG, "w.py")) for _ in range(WRONG.wanted + 1)]
    assert [pool.offer(each) for each in trials] == [True, True, False]
    assert [each.energy for each in trials] == [WRONG.first, WRONG.first / 2, 0]
    assert pool.trials == trials[:2]


def test_the_suites_own_tests_are_always_kept_and_dull_small_inputs_are_spares():
    pool = Pool()
    assert pool.offer(trial(in_suite=True))
    assert not pool.offer(trial(data=b"dull"))
    assert not pool.offer(trial(data=b"0" * SMALL))
    assert [spare.data for spare in pool.spares] == [b"dull"]


def test_a_new_branch_counts_once_for_each_size_and_subtask():
    def traced(bits, **more):
        return trial(traces={"a.cpp": Trace(bits, b"", b"")}, **more)

    pool = Pool()
    assert pool.offer(traced(0b011))
    assert not pool.has_new_bits(traced(0b001))
    others = [traced(0b001), traced(0b101), traced(0b001, data=b"0" * SMALL), traced(0b001, scopes=("small",))]
    assert [pool.offer(each) for each in others] == [False, True, True, True]


def test_only_a_higher_measure_takes_the_record():
    pool, trials = Pool(), [trial(measures={"the largest answer": value}) for value in (5, 5, 4, 6)]
    assert [pool.offer(each) for each in trials] == [True, False, False, True]
    assert pool.record_holder(Rng(0)) is trials[-1]


def test_parents_fit_and_wear_out():
    pool, rng = Pool(), Rng(0)
    rich, poor = trial((WRONG, "w.py"), data=b"rich"), trial((MUTANT, 1), data=b"poor")
    for each in (rich, poor):
        pool.offer(each)
    assert pool.parent(rng, lambda each: False) is None
    assert pool.parent(rng, lambda each: each is poor) is poor
    early, late = (Counter(pool.parent(rng, lambda each: True).data for _ in range(count)) for count in (12, 400))
    assert early[b"rich"] > early[b"poor"]
    assert late[b"poor"] > 100


def test_a_rare_kind_of_answer_is_favoured():
    pool, rng = Pool(), Rng(0)
    for number, kind in enumerate(["NO", *["YES"] * 99]):
        pool.offer(trial((MUTANT, number), kinds=Counter([kind])))
    assert sum(pool.with_rare_answer(rng) == pool.trials[:1] for _ in range(100)) > 90
