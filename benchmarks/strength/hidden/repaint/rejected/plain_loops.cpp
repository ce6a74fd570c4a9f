// Walks over every range.
#include <algorithm>
#include <cstdio>
using namespace std;

long long a[100001];

int main() {
    int n;
    scanf("%d %*d", &n);
    for (int i = 1; i <= n; i++) scanf("%lld", a + i);
    for (int op, l, r; scanf("%d %d %d", &op, &l, &r) == 3;) {
        long long x = 0;
        if (op == 1) scanf("%lld", &x), fill(a + l, a + r + 1, x);
        else {
            while (l <= r) x += a[l++];
            printf("%lld\n", x);
        }
    }
}
