// Considers only routes through a wall.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

const int W = 702, FAR = 1e8;
char cell[W * W];

vector<int> spread(char from) {
    vector<int> d(W * W, FAR), todo = {int(find(cell, cell + W * W, from) - cell)};
    d[todo[0]] = 0;
    for (unsigned i = 0; i < todo.size(); i++)
        for (int to : {todo[i] - 1, todo[i] + 1, todo[i] - W, todo[i] + W})
            if (cell[to] && d[to] == FAR) {
                d[to] = d[todo[i]] + 1;
                if (cell[to] != '#') todo.push_back(to);
            }
    return d;
}

int main() {
    scanf("%*d %*d");
    for (char* row = cell + W + 1; scanf("%s", row) == 1;) row += W;
    vector<int> a = spread('S'), b = spread('T');
    int best = FAR;
    for (int at = 0; at < W * W; at++)
        if (cell[at] == '#') best = min(best, a[at] + b[at]);
    printf("%d\n", best < FAR ? best : -1);
}
