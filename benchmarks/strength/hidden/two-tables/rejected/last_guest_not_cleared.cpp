// Clears guests 0 to n - 1.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

vector<int> rivals[100001];
int table[100001];

bool seat(int guest, int at) {
    if (table[guest]) return table[guest] == at;
    table[guest] = at;
    for (int rival : rivals[guest])
        if (!seat(rival, -at)) return false;
    return true;
}

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n, m;
        scanf("%d %d", &n, &m);
        for (int i = 0; i < n; i++) rivals[i].clear();
        fill(table, table + n + 1, 0);
        for (int i = 0, u, v; i < m; i++) {
            scanf("%d %d", &u, &v);
            rivals[u].push_back(v);
            rivals[v].push_back(u);
        }
        bool possible = true;
        for (int i = 1; i <= n; i++)
            if (!table[i] && !seat(i, 1)) possible = false;
        puts(possible ? "YES" : "NO");
    }
}
