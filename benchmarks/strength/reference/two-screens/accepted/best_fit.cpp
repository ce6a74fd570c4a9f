#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<pair<int, int>> films(n);
    for (auto& film : films) scanf("%d %d", &film.second, &film.first);
    sort(films.begin(), films.end());
    int earlier = 0, later = 0, shown = 0;
    for (auto film : films) {
        if (film.second < earlier) continue;
        if (film.second < later) earlier = later;
        later = film.first;
        shown++;
    }
    printf("%d\n", shown);
}
