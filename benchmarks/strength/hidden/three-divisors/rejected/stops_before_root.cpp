// Trial division misses the square of a prime, once even roots are dealt with.
#include <cmath>
#include <cstdio>

bool prime(int r) {
    if (r % 2 == 0) return r == 2;
    for (int d = 3; d * d < r; d += 2)
        if (r % d == 0) return false;
    return r > 1;
}

int main() {
    scanf("%*d");
    for (long long x; scanf("%lld", &x) == 1;) {
        long long r = sqrt(x);
        puts(r * r == x && prime(r) ? "YES" : "NO");
    }
}
