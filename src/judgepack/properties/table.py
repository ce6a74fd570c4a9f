"""Every property that `constraints` knows."""

from judgepack.properties.acyclic import ACYCLIC
from judgepack.properties.balanced import BALANCED
from judgepack.properties.bipartite import BIPARTITE
from judgepack.properties.connected import CONNECTED
from judgepack.properties.connected_cells import CONNECTED_CELLS
from judgepack.properties.convex_polygon import CONVEX_POLYGON
from judgepack.properties.disjoint import DISJOINT
from judgepack.properties.distinct import DISTINCT
from judgepack.properties.distinct_edges import DISTINCT_EDGES
from judgepack.properties.general_position import GENERAL_POSITION
from judgepack.properties.increasing import INCREASING
from judgepack.properties.parts import ListProperty, NumberProperty, Property
from judgepack.properties.path import PATH
from judgepack.properties.permutation import PERMUTATION
from judgepack.properties.prime import PRIME
from judgepack.properties.reachable import REACHABLE
from judgepack.properties.reachable_cells import REACHABLE_CELLS
from judgepack.properties.simple import SIMPLE
from judgepack.properties.simple_polygon import SIMPLE_POLYGON
from judgepack.properties.sorted import SORTED
from judgepack.properties.tree import TREE

_ALL = (
    *(PRIME, DISTINCT, INCREASING, PERMUTATION, SORTED, BALANCED, DISJOINT),
    *(CONVEX_POLYGON, GENERAL_POSITION, SIMPLE_POLYGON, CONNECTED_CELLS, REACHABLE_CELLS),
    *(ACYCLIC, BIPARTITE, CONNECTED, DISTINCT_EDGES, PATH, REACHABLE, SIMPLE, TREE),
)
PROPERTIES: dict[str, Property] = {each.name: each for each in _ALL}
GRID_PROPERTIES = {each.written_as: each for each in _ALL if isinstance(each, ListProperty) and each.written_as}
PROPERTY_SHAPES = tuple(
    dict.fromkeys(shape for each in _ALL if not isinstance(each, NumberProperty) for shape in each.shapes)
)
