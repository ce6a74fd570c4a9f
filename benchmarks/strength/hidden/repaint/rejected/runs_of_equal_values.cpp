// Keeps runs in a map, which is fast only while assignments keep merging them.
#include <cstdio>
#include <map>
using namespace std;

map<int, long long> runs;

auto cut(int at) { return runs.emplace(at, prev(runs.upper_bound(at))->second).first; }

int main() {
    int n;
    scanf("%d %*d", &n);
    for (int i = 1; i <= n; i++) scanf("%lld", &runs[i]);
    for (int op, l, r; scanf("%d %d %d", &op, &l, &r) == 3;) {
        auto end = cut(r + 1), run = cut(l);
        long long total = 0;
        if (op == 1) scanf("%lld", &run->second), runs.erase(next(run), end);
        else {
            for (; run != end; ++run) total += run->second * (next(run)->first - run->first);
            printf("%lld\n", total);
        }
    }
}
