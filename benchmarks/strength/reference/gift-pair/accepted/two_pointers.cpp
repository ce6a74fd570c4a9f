#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n;
    long long x;
    scanf("%d %lld", &n, &x);
    vector<pair<long long, int>> gifts(n);
    for (int i = 0; i < n; i++) {
        scanf("%lld", &gifts[i].first);
        gifts[i].second = i + 1;
    }
    sort(gifts.begin(), gifts.end());
    for (int low = 0, high = n - 1; low < high;) {
        long long total = gifts[low].first + gifts[high].first;
        if (total == x) {
            printf("%d %d\n", gifts[low].second, gifts[high].second);
            return 0;
        }
        if (total < x) low++;
        else high--;
    }
    puts("-1");
}
