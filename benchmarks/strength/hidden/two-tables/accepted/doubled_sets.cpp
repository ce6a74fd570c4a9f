#include <cstdio>

int leader[200002];

int root(int x) { return leader[x] == x ? x : leader[x] = root(leader[x]); }

int main() {
    int cases, n, m;
    for (scanf("%d", &cases); cases-- && scanf("%d %d", &n, &m) == 2;) {
        for (int x = 1; x <= 2 * n; x++) leader[x] = x;
        bool clash = false;
        for (int a, b; m-- && scanf("%d %d", &a, &b) == 2;) {
            clash |= root(a) == root(b);
            int near = root(a), far = root(a + n);
            leader[near] = root(b + n);
            leader[root(far)] = root(b);
        }
        puts(clash ? "NO" : "YES");
    }
}
