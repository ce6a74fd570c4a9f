// A road with s towns on one side is used by s * (n - s) trips.
#include <cstdio>
#include <vector>

struct Road {
    int to, length;
};

int n;
long long total;
std::vector<std::vector<Road>> roads;

int towns_below(int town, int parent) {
    int size = 1;
    for (Road road : roads[town]) {
        if (road.to == parent) continue;
        int side = towns_below(road.to, town);
        total += 1LL * side * (n - side) * road.length;
        size += side;
    }
    return size;
}

int main() {
    std::scanf("%d", &n);
    roads.resize(n + 1);
    for (int i = 1, u, v, w; i < n; i++) {
        std::scanf("%d %d %d", &u, &v, &w);
        roads[u].push_back({v, w});
        roads[v].push_back({u, w});
    }
    towns_below(1, 0);
    std::printf("%lld\n", total);
}
