// Tries every pair of gifts that are cheap enough.
#include <cstdio>

long long a[100001];

int main() {
    long long n, x;
    scanf("%lld %lld", &n, &x);
    for (int i = 1; i <= n; i++) {
        scanf("%lld", a + i);
        for (int j = 1; a[i] < x && j < i; j++)
            if (a[i] + a[j] == x) return !printf("%d %d\n", j, i);
    }
    puts("-1");
}
