#include <cstdio>

long long prefix[100001];

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) {
        scanf("%lld", &prefix[i]);
        prefix[i] += prefix[i - 1];
    }
    long long first_cuts = 0, ways = 0;
    for (int i = 1; i < n; i++) {
        if (3 * prefix[i] == 2 * prefix[n]) ways += first_cuts;
        if (3 * prefix[i] == prefix[n]) first_cuts++;
    }
    printf("%lld\n", ways);
}
