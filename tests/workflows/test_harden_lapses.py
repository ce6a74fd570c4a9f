"""What `harden` keeps for the lapses of its mutants."""

from workflows.test_harden_strategies import harden_by, not_guided_but
from workflows.test_stress_and_harden import declare, finds

LAYOUT, RULES = "a b c", "1 <= a <= 1000, 1 <= b <= 1000, 1 <= c <= 1000"
ONE_TEST = "tests: [{where: a == 1 and b == 1 and c == 1}]\n"
ANY_MULTIPLE = """\
found = False
for x in [int(word) for word in input().split()]:
    if x % 41 == 0:
        found = True
print(int(found) + 100)
"""


def deciding_places(space):
    """Those at which some find has its only multiple."""
    places = ([at for at, word in enumerate(find.split()) if int(word) % 41 == 0] for find in finds(space))
    return {each[0] for each in places if len(each) == 1}


def test_each_pass_of_a_loop_gets_an_input_that_it_alone_decides(space, monkeypatch):
    declare(space, LAYOUT, RULES, "1 2 3\n", ANY_MULTIPLE, ONE_TEST)
    kept = harden_by(space, monkeypatch, ["large draws"], 600, not_guided_but("lapse"), most_tests=10).kept
    assert deciding_places(space) == {0, 1, 2}
    assert any("lapse-" in each["name"] for each in kept)
