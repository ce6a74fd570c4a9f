import pytest
from survey.fixtures import spec_of

from judgepack.language.edge_counts import fewest_edges, most_edges
from judgepack.language.model import Const
from judgepack.language.structure import structure_of
from judgepack.language.walk import constant
from judgepack.properties.parts import Demand

EDGES = "n m s\nrepeat m:\n  u v w"


def test_a_graph_has_sizes_labels_and_the_demands_of_all_its_properties():
    structure = structure_of(spec_of(EDGES, "1 <= s <= n\n1 <= w <= 9\nsimple(n, u, v)\nconnected(n, u, v)"))
    assert [size.name for size in structure.sizes] == ["n", "m"]
    assert {label.name for label in structure.labels} == {"s", "u", "v"}
    assert [graph.demand for graph in structure.graphs.values()] == [Demand.SIMPLE | Demand.CONNECTED]


@pytest.mark.parametrize(
    ("constraint", "found"), [("1 <= p[i] < i", [1]), ("p[i] <= i", [0]), ("p[i] <= n", []), ("p[i] > i", [])]
)
def test_parent_arrays(constraint, found):
    assert [each.steps for each in structure_of(spec_of("n\np[2..n]", constraint)).parent_arrays] == found


@pytest.mark.parametrize(
    ("constraint", "counts"),
    [
        ("tree(n, u, v)", [9, 9]),
        ("connected(n, u, v)", [9, None]),
        ("acyclic(n, u, v)", [None, 9]),
        ("acyclic(n, u -> v)", [None, None]),
        ("simple(n, u, v)", [None, 45]),
        ("simple(n, u -> v)", [None, 90]),
    ],
)
def test_edges_on_ten_vertices(constraint, counts):
    graph = spec_of(EDGES, constraint).constraints[0].body
    assert [
        count and constant(count) for count in (fewest_edges(graph, Const(10)), most_edges(graph, Const(10)))
    ] == counts
