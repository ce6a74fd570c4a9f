// Searches up to n, so the product overflows.
#include <cstdio>

int main() {
    scanf("%*d");
    for (unsigned long long n; scanf("%llu", &n) == 1;) {
        unsigned long long from = 0, to = n;
        while (from < to) {
            unsigned long long k = (from + to + 1) / 2;
            if (k * (k + 1) / 2 > n) to = k - 1;
            else from = k;
        }
        printf("%llu\n", from);
    }
}
