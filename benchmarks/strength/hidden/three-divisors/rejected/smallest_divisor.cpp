// Looks for the smallest divisor of every number.
#include <cstdio>

int main() {
    scanf("%*d");
    for (long long x; scanf("%lld", &x) == 1;) {
        long long d = 2;
        while (d * d < x && x % d) d++;
        puts(d * d == x ? "YES" : "NO");
    }
}
