// A difference of prefix sums can be negative.
#include <cstdio>

const long long P = 1e9 + 7;
long long prefix[200002], bad[200002];

int main() {
    int n, k;
    scanf("%d %d %*d", &n, &k);
    for (int b; scanf("%d", &b) == 1;) bad[b] = 1;
    long long last = prefix[1] = 1;
    for (int i = 1; i <= n; i++) {
        last = bad[i] ? 0 : (prefix[i] - prefix[i > k ? i - k : 0]) % P;
        prefix[i + 1] = (prefix[i] + last) % P;
    }
    printf("%lld\n", last);
}
