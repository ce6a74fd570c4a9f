// Breadth-first search lowers a town's cost, but does not go on from it again.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

vector<pair<int, int>> out[30001];

int main() {
    int n;
    scanf("%d %*d", &n);
    for (int a, b, c; scanf("%d %d %d", &a, &b, &c) == 3;) out[a].push_back({b, c}), out[b].push_back({a, c});
    vector<long long> d(n + 1, 1e18);
    vector<int> order = {1};
    d[1] = 0;
    for (unsigned i = 0; i < order.size(); i++)
        for (auto edge : out[order[i]]) {
            if (d[edge.first] == 1e18) order.push_back(edge.first);
            d[edge.first] = min(d[edge.first], d[order[i]] + edge.second);
        }
    printf("%lld\n", d[n] == 1e18 ? -1 : d[n]);
}
