// Prints `array`, `tree` or `graph`, with labels and edges shuffled as judgepack's are.
#include "testlib.h"

#include <unordered_set>

int main(int argc, char** argv) {
    registerGen(argc, argv, 1);
    std::string kind = argv[1];
    if (kind == "array") {
        int n = 5000000;
        printf("%d\n", n);
        for (int i = 0; i < n; i++) printf("%d%c", rnd.next(0, MOST), i + 1 < n ? ' ' : '\n');
        return 0;
    }
    int n = kind == "tree" ? 1000000 : 500000;
    size_t m = kind == "tree" ? n - 1 : 1000000;
    std::vector<std::pair<int, int>> edges;
    std::unordered_set<long long> used;
    for (int v = 1; v < n; v++) edges.emplace_back(rnd.next(v), v);
    if (kind == "graph")
        for (auto [u, v] : edges) used.insert(1ll * u * n + v);
    while (edges.size() < m) {
        int u = rnd.next(n), v = rnd.next(n);
        if (u < v && used.insert(1ll * u * n + v).second) edges.emplace_back(u, v);
    }
    std::vector<int> label = rnd.perm(n, 1);
    shuffle(edges.begin(), edges.end());
    kind == "tree" ? printf("%d\n", n) : printf("%d %zu\n", n, m);
    for (auto [u, v] : edges) printf("%d %d\n", label[u], label[v]);
}
