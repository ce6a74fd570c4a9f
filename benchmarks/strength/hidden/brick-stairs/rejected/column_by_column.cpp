// Lays one column at a time.
#include <cstdio>

int main() {
    scanf("%*d");
    for (long long n; scanf("%lld", &n) == 1;) {
        long long k = 0;
        while (n > k) n -= ++k;
        printf("%lld\n", k);
    }
}
