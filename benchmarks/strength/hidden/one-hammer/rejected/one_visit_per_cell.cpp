// A cell first reached with the hammer spent is never reached with it in hand.
#include <array>
#include <cstdio>
#include <vector>
using namespace std;

char grid[702][703];
int steps[702][702][2];

int main() {
    int r, c;
    scanf("%d %d", &r, &c);
    vector<array<int, 3>> order;
    for (int i = 1; i <= r; i++) {
        scanf("%s", grid[i] + 1);
        for (int j = 1; j <= c; j++)
            if (grid[i][j] == 'S') order.push_back({i, j, 0}), steps[i][j][0] = 1;
    }
    const int down[] = {1, -1, 0, 0}, right[] = {0, 0, 1, -1};
    for (unsigned done = 0; done < order.size(); done++) {
        int i = order[done][0], j = order[done][1], used = order[done][2];
        if (grid[i][j] == 'T') {
            printf("%d\n", steps[i][j][used] - 1);
            return 0;
        }
        for (int d = 0; d < 4; d++) {
            int y = i + down[d], x = j + right[d], walls = used + (grid[y][x] == '#');
            if (!grid[y][x] || walls > 1 || steps[y][x][0] || steps[y][x][1]) continue;
            steps[y][x][walls] = steps[i][j][used] + 1;
            order.push_back({y, x, walls});
        }
    }
    puts("-1");
}
