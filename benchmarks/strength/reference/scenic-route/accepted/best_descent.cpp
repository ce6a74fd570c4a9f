#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

vector<pair<int, int>> trails[50001];
long long best = -1e18;

long long descent(int here, int parent) {
    long long longest = 0;
    for (auto trail : trails[here]) {
        if (trail.first == parent) continue;
        long long down = descent(trail.first, here) + trail.second;
        best = max(best, longest + down);
        longest = max(longest, down);
    }
    return longest;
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
