// A new longest arm does not push the old one into second place.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

vector<pair<int, long long>> g[50001];
long long answer = -2e9;

long long dfs(int v, int p) {
    long long first = 0, second = 0;
    for (auto e : g[v]) {
        if (e.first == p) continue;
        long long arm = e.second + dfs(e.first, v);
        answer = max(answer, arm);
        if (arm > first) first = arm;
        else if (arm > second) second = arm;
    }
    if (second > 0) answer = max(answer, first + second);
    return first;
}

int main() {
    scanf("%*d");
    for (int a, b, c; scanf("%d %d %d", &a, &b, &c) == 3;) g[a].push_back({b, c}), g[b].push_back({a, c});
    dfs(1, 1);
    printf("%lld\n", answer);
}
