// Scans the rest of the array for each first cut.
#include <cstdio>

long long s[100001];

int main() {
    int n;
    long long ways = 0;
    scanf("%d", &n);
    for (long long i = 1, a; i <= n && scanf("%lld", &a) == 1; i++) s[i] = s[i - 1] + a;
    for (int i = 1; i < n; i++)
        if (s[i] * 3 == s[n])
            for (int j = i + 1; j < n; j++) ways += s[j] == 2 * s[i];
    printf("%lld\n", ways);
}
