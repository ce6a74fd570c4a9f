"""Which of the pool's inputs join the suite."""

from search.trials import trial

from judgepack.search.goals import BOUND, BOUNDARY, DETAIL, MIDDLING, MUTANT, SIGNALS, VARIETY, WRONG
from judgepack.search.selection import Room, note_comparative_goals, select

AMPLE = Room(tests=100, size=10**6)


def picked(trials, room=AMPLE, signals=SIGNALS):
    return [pick.trial for pick in select(trials, room, signals)]


def test_each_pick_is_the_one_that_adds_most_to_those_before_it():
    both, first, third = trial((BOUND, 1), (BOUND, 2)), trial((BOUND, 1)), trial((MUTANT, 3))
    assert picked([first, third, both]) == [both, third]


def test_what_the_suite_has_or_what_is_worth_little_is_not_picked():
    assert picked([trial((BOUND, 1), in_suite=True), trial((BOUND, 1)), trial((DETAIL, 2))]) == []


def test_a_goal_counts_again_in_another_subtask():
    other = trial((BOUND, 1), scopes=("large",))
    assert picked([trial((BOUND, 1), scopes=("small",), in_suite=True), other]) == [other]


def test_of_equals_the_smaller_is_picked_and_none_that_does_not_fit():
    small, large, huge = (trial((BOUND, size > 99), data=b"0" * size) for size in (5, 50, 500))
    assert picked([large, huge, small], Room(9, size=499)) == [small]


def test_spare_places_are_only_for_inputs_that_reject_a_further_solution():
    first, same, second, bound = trial((WRONG, 1)), trial((WRONG, 1)), trial((WRONG, 2)), trial((BOUND, 3))
    trials = [first, same, second, bound]
    assert picked(trials, Room(tests=0, size=999, spare_tests=9)) == [first, second]
    assert picked(trials, Room(tests=0, size=999, spare_tests=1)) == [first]
    assert picked(trials, Room(tests=3, size=999, spare_tests=9)) == [first, second, bound]


def test_many_kills_do_not_crowd_out_another_signal():
    kills, rejects = trial(*((MUTANT, number) for number in range(50))), trial((WRONG, "w.py"))
    assert picked([kills, rejects]) == [rejects, kills]
    assert picked([kills, rejects], signals=["mutant"]) == [kills]


def test_the_many_edges_of_one_comparison_do_not_crowd_out_other_inputs():
    edges, middling = [trial() for _ in range(10)], trial((MIDDLING, 1))
    for number, edge in enumerate(edges):
        edge.meet(BOUNDARY, number, "is next to the point where line 7 changes course")
    elsewhere = trial((BOUNDARY, "another line"))
    assert {elsewhere, middling} <= set(picked([*edges, elsewhere, middling], Room(8, 999)))
    assert len(picked(edges)) == len(edges)


def test_a_pick_gives_its_main_reasons_first():
    (pick,) = select([trial((DETAIL, "detail"), (MUTANT, "mutant"), (BOUND, "bound"))], AMPLE, SIGNALS)
    assert [goal.reason for goal in pick.goals] == ["meets bound", "meets mutant"]


def test_an_input_that_only_looks_different_is_not_picked():
    again = trial((MIDDLING, 1), *((VARIETY, look) for look in range(9)))
    assert picked([trial((MIDDLING, 1), in_suite=True), again]) == []


def test_the_other_side_of_a_boundary_is_picked_too():
    known, below, above = trial((BOUND, 2), in_suite=True), trial((BOUND, 1)), trial((BOUND, 2))
    below.partner = above
    assert picked([known, above, below]) == [below, above]


def test_spare_bytes_go_only_to_an_input_that_breaks_a_solution():
    rejects, other = trial((WRONG, 1), data=b"0" * 50), trial((BOUND, 1), data=b"0" * 50)
    assert picked([other, rejects], Room(9, size=10, spare_size=200)) == [rejects]


def test_a_record_is_worth_a_test_only_if_it_is_clearly_better():
    for work, is_picked in [(102, False), (110, True)]:
        trials = [trial(measures={"work": 100}, in_suite=True), trial(measures={"work": work})]
        note_comparative_goals(trials, [])
        assert picked(trials) == (trials[1:] if is_picked else [])


def test_a_record_that_is_worth_a_test_is_the_very_best():
    trials = [trial(measures={"work": 100}, in_suite=True), *(trial(measures={"work": work}) for work in (999, 1000))]
    note_comparative_goals(trials, [])
    assert picked(trials) == trials[2:]
