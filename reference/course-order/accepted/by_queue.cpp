#include <cstdio>
#include <vector>

int main() {
    int n, m;
    std::scanf("%d %d", &n, &m);
    std::vector<std::vector<int>> unlocks(n + 1);
    std::vector<int> missing(n + 1), order;
    for (int i = 0, a, b; i < m; i++) {
        std::scanf("%d %d", &a, &b);
        unlocks[a].push_back(b);
        missing[b]++;
    }
    for (int course = 1; course <= n; course++)
        if (!missing[course]) order.push_back(course);
    for (unsigned taken = 0; taken < order.size(); taken++)
        for (int course : unlocks[order[taken]])
            if (!--missing[course]) order.push_back(course);
    if (static_cast<int>(order.size()) < n) {
        std::puts("NO");
        return 0;
    }
    std::puts("YES");
    for (int i = 0; i < n; i++) std::printf("%d%c", order[i], i + 1 < n ? ' ' : '\n');
}
