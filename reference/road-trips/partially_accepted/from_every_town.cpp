// Quadratic: walks the whole tree from every town.
#include <cstdio>

const int MAX = 50001;
int first[MAX], next[2 * MAX], to[2 * MAX], length[2 * MAX];

long long distances(int town, int parent, long long so_far) {
    long long sum = so_far;
    for (int road = first[town]; road; road = next[road])
        if (to[road] != parent) sum += distances(to[road], town, so_far + length[road]);
    return sum;
}

int main() {
    int n, roads = 0;
    std::scanf("%d", &n);
    for (int ends[2], w; std::scanf("%d %d %d", &ends[0], &ends[1], &w) == 3;) {
        for (int side = 0; side < 2; side++) {
            next[++roads] = first[ends[side]];
            first[ends[side]] = roads;
            to[roads] = ends[!side];
            length[roads] = w;
        }
    }
    long long twice = 0;
    for (int town = 1; town <= n; town++) twice += distances(town, 0, 0);
    std::printf("%lld\n", twice / 2);
}
