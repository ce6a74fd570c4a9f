#include <cstdio>

const int MOD = 1000000007;
long long ways[200001];
bool broken[200001];

int main() {
    int n, k, m;
    scanf("%d %d %d", &n, &k, &m);
    for (int i = 0, b; i < m; i++) {
        scanf("%d", &b);
        broken[b] = true;
    }
    long long window = ways[0] = 1;
    for (int i = 1; i <= n; i++) {
        if (!broken[i]) ways[i] = window;
        window += ways[i];
        if (i >= k) window += MOD - ways[i - k];
        window %= MOD;
    }
    printf("%lld\n", ways[n]);
}
