// A cost of 0 at the goal is taken for "not reached".
#include <cstdio>
#include <queue>
#include <vector>
using namespace std;

using Entry = pair<long long, int>;

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    vector<vector<Entry>> roads(n + 1);
    for (int i = 0, u, v, w; i < m; i++) {
        scanf("%d %d %d", &u, &v, &w);
        roads[u].push_back({w, v});
        roads[v].push_back({w, u});
    }
    vector<long long> cost(n + 1, -1);
    priority_queue<Entry, vector<Entry>, greater<Entry>> open;
    open.push({cost[1] = 0, 1});
    while (!open.empty()) {
        Entry here = open.top();
        open.pop();
        if (here.first > cost[here.second]) continue;
        for (Entry road : roads[here.second]) {
            long long total = here.first + road.first;
            if (cost[road.second] < 0 || total < cost[road.second]) open.push({cost[road.second] = total, road.second});
        }
    }
    printf("%lld\n", cost[n] > 0 ? cost[n] : -1);
}
