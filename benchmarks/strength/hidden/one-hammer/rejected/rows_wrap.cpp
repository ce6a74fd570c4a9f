// Cells are numbered in one line, so a step can wrap round the edge.
#include <cstdio>
#include <vector>
using namespace std;

char s[490001];

int main() {
    int r, c;
    scanf("%d %d", &r, &c);
    for (int i = 0; i < r; i++) scanf("%s", s + i * c);
    int start = 0, answer = -1;
    while (s[start] != 'S') start++;
    vector<int> d(2 * r * c, -1), q = {2 * start};
    d[q[0]] = 0;
    for (unsigned i = 0; i < q.size() && answer < 0; i++) {
        if (s[q[i] / 2] == 'T') answer = d[q[i]];
        for (int move : {-1, 1, -c, c}) {
            int to = q[i] / 2 + move;
            if (to < 0 || to >= r * c || (s[to] == '#' && q[i] % 2)) continue;
            int state = 2 * to + (s[to] == '#' || q[i] % 2);
            if (d[state] < 0) d[state] = d[q[i]] + 1, q.push_back(state);
        }
    }
    printf("%d\n", answer);
}
