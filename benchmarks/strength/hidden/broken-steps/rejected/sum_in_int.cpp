// Three terms of the window do not fit an int.
#include <cstdio>

const int M = 1000000007;
int dp[200005], hole[200005];

int main() {
    int n, k, sum = dp[0] = 1;
    scanf("%d %d %*d", &n, &k);
    for (int b; scanf("%d", &b) == 1;) hole[b] = 1;
    for (int i = 1; i <= n; i++) {
        dp[i] = hole[i] ? 0 : sum;
        sum = (sum + dp[i] - (i >= k ? dp[i - k] : 0) + M) % M;
    }
    printf("%d\n", dp[n]);
}
