// Properties of graphs. Work and memory follow the number of edges, however many vertices are claimed.

typedef std::vector<int> Ints;

struct Groups {
  Ints parent;  // A root holds its group's size, negated.
  explicit Groups(int count) : parent(count, -1) {}

  int root(int v) {
    for (; parent[v] >= 0; v = parent[v])
      if (parent[parent[v]] >= 0) parent[v] = parent[parent[v]];
    return v;
  }

  // Whether they were apart.
  bool join(int u, int v) {
    u = root(u), v = root(v);
    if (u == v) return false;
    int big = parent[u] < parent[v] ? u : v, small = u + v - big;
    parent[big] += parent[small];
    parent[small] = big;
    return true;
  }
};

// Vertices count from 0. Edge e runs from ends[2 * e] to ends[2 * e + 1].
struct Graph {
  int count = 0;
  Ints ends;
  bool directed = false;

  int edges() const { return ends.size() / 2; }

  int joins() const {
    Groups groups(count);
    int joined = 0;
    for (int e = 0; e < edges(); ++e) joined += groups.join(ends[2 * e], ends[2 * e + 1]);
    return joined;
  }

  // How often each vertex is among ends[start], ends[start + step] and so on.
  Ints degrees(int start, int step) const {
    Ints degree(count);
    for (u64 i = start; i < ends.size(); i += step) ++degree[ends[i]];
    return degree;
  }

  static bool at_most(const Ints &degree, int limit) {
    for (int d : degree)
      if (d > limit) return false;
    return true;
  }

  // Follows edges from their `side` end. A vertex is entered once `waiting` edges have come to it.
  int entered(int side, Ints waiting) const {
    Ints latest(count, -1), earlier(edges()), ready;
    for (int e = 0; e < edges(); ++e) {
      earlier[e] = latest[ends[2 * e + side]];
      latest[ends[2 * e + side]] = e;
    }
    for (int v = 0; v < count; ++v)
      if (!waiting[v]) ready.push_back(v);
    for (u64 i = 0; i < ready.size(); ++i)
      for (int e = latest[ready[i]]; e >= 0; e = earlier[e])
        if (!--waiting[ends[2 * e + 1 - side]]) ready.push_back(ends[2 * e + 1 - side]);
    return ready.size();
  }

  bool tree() const { return edges() == count - 1 && joins() == edges() && (!directed || at_most(degrees(1, 2), 1)); }
  bool path() const { return tree() && (directed ? at_most(degrees(0, 2), 1) : at_most(degrees(0, 1), 2)); }
  bool acyclic() const { return directed ? entered(0, degrees(1, 2)) == count : joins() == edges(); }

  bool connected() const {
    if (!directed || !count) return joins() >= count - 1;
    Ints waiting(count, 1);
    waiting[0] = 0;
    return entered(0, waiting) == count && entered(1, waiting) == count;
  }

  bool simple() const {
    Distinct pairs;
    for (int e = 0; e < edges(); ++e) {
      i64 u = ends[2 * e], v = ends[2 * e + 1];
      if (u == v) return false;
      pairs.add(directed || u < v ? u * count + v : v * count + u);
    }
    return pairs.result();
  }

  bool bipartite() const {
    Groups sides(2 * count);  // Vertex v + count stands for the side that v is not on.
    for (int e = 0; e < edges(); ++e) {
      int u = ends[2 * e], v = ends[2 * e + 1];
      sides.join(u, v + count);
      sides.join(v, u + count);
      if (sides.root(u) == sides.root(v)) return false;
    }
    return true;
  }
};

inline i64 narrow(i64 value) { return value; }

template <class T> struct Edges {
  std::vector<T> ends;
  void add(const T &u, const T &v) {
    ends.push_back(u);
    ends.push_back(v);
  }

  bool result(bool (Graph::*property)() const, bool directed, const T &first, const T &last) const {
    Graph graph;
    graph.directed = directed;
    // Vertices with no edge are all alike, so two can stand for any greater number.
    i64 claimed = narrow(last - first), enough = ends.size() + 2;
    graph.count = claimed < 0 ? 0 : claimed < enough ? claimed + 1 : enough;
    Keys numbers;
    for (const T &end : ends) {
      if (compare(end, first) < 0 || compare(end, last) > 0) return false;
      graph.ends.push_back(claimed < enough ? narrow(end - first) : numbers.number(end));
    }
    return (graph.*property)();
  }
};
