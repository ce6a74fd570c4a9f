"""Every property that `constraints` knows."""

from judgepack.properties.acyclic import ACYCLIC
from judgepack.properties.bipartite import BIPARTITE
from judgepack.properties.connected import CONNECTED
from judgepack.properties.distinct import DISTINCT
from judgepack.properties.increasing import INCREASING
from judgepack.properties.parts import NumberProperty, Property
from judgepack.properties.path import PATH
from judgepack.properties.permutation import PERMUTATION
from judgepack.properties.prime import PRIME
from judgepack.properties.simple import SIMPLE
from judgepack.properties.sorted import SORTED
from judgepack.properties.tree import TREE

_ALL = (ACYCLIC, BIPARTITE, CONNECTED, DISTINCT, INCREASING, PATH, PERMUTATION, PRIME, SIMPLE, SORTED, TREE)
PROPERTIES: dict[str, Property] = {each.name: each for each in _ALL}
PROPERTY_SHAPES = tuple(
    dict.fromkeys(shape for each in _ALL if not isinstance(each, NumberProperty) for shape in each.shapes)
)
