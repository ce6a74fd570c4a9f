// Depth-first search that never notices a course depending on itself.
#include <cstdio>
#include <vector>

std::vector<int> needs[20001];
bool seen[20001];

void take(int course) {
    if (seen[course]) return;
    seen[course] = true;
    for (int earlier : needs[course]) take(earlier);
    std::printf("%d ", course);
}

int main() {
    int n;
    std::scanf("%d %*d", &n);
    for (int a, b; std::scanf("%d %d", &a, &b) == 2;) needs[b].push_back(a);
    std::puts("YES");
    for (int course = 1; course <= n; course++) take(course);
}
