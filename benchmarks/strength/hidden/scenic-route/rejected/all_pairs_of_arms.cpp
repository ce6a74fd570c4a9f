// Tries every pair of arms at a vertex.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

vector<pair<int, int>> trails[50001];
long long best = -1e18;

long long descent(int here, int parent) {
    vector<long long> arms = {0};
    for (auto trail : trails[here]) {
        if (trail.first == parent) continue;
        long long down = descent(trail.first, here) + trail.second;
        arms.push_back(down);
    }
    for (unsigned i = 0; i < arms.size(); i++)
        for (unsigned j = 0; j < arms.size(); j++)
            if (i != j) best = max(best, arms[i] + arms[j]);
    return *max_element(arms.begin(), arms.end());
}

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 1, u, v, w; i < n; i++) {
        scanf("%d %d %d", &u, &v, &w);
        trails[u].push_back({v, w});
        trails[v].push_back({u, w});
    }
    descent(1, 0);
    printf("%lld\n", best);
}
