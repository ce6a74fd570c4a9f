// Adds each step's count to the next k.
#include <cstdio>

int f[400002], skip[200002];

int main() {
    int n, k;
    scanf("%d %d %*d", &n, &k);
    for (int b; scanf("%d", &b) == 1;) skip[b] = 1;
    f[0] = 1;
    for (int i = 0; i < n; i++)
        for (int j = i + 1; !skip[i] && j <= i + k && j <= n; j++) f[j] = (f[j] + f[i]) % 1000000007;
    printf("%d\n", f[n]);
}
