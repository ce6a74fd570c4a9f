// What the properties of graphs share. Work and memory follow the number of edges, however many vertices are claimed.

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
  Ints ends, marked;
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
};

inline bool at_most(const Ints &degree, int limit) {
  for (int d : degree)
    if (d > limit) return false;
  return true;
}

template <class T> struct Edges {
  std::vector<T> ends;
  void add(const T &u, const T &v) {
    ends.push_back(u);
    ends.push_back(v);
  }

  bool result(bool (*check)(const Graph &), bool directed, T first, T last, const std::vector<T> &marked) const {
    Graph graph;
    graph.directed = directed;
    // Vertices that are never named are all alike, so two can stand for any greater number.
    i64 claimed = narrow(last - first), enough = ends.size() + marked.size() + 2;
    graph.count = claimed < 0 ? 0 : claimed < enough ? claimed + 1 : enough;
    Keys numbers;
    for (u64 i = 0; i < ends.size() + marked.size(); ++i) {
      const T &vertex = i < ends.size() ? ends[i] : marked[i - ends.size()];
      if (compare(vertex, first) < 0 || compare(vertex, last) > 0) return false;
      Ints &numbered = i < ends.size() ? graph.ends : graph.marked;
      numbered.push_back(claimed < enough ? narrow(vertex - first) : numbers.number(vertex));
    }
    return check(graph);
  }
};
