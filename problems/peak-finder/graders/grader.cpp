#include <cstdio>
#include <cstdlib>

#include "peak.h"

static int n, p, calls;

long long height(int i) {
    if (i < 1 || i > n || ++calls > 60) {
        std::puts(calls > 60 ? "too many calls" : "no such stone");
        std::exit(0);
    }
    // The two sides have other slopes, and each stone is a little off its line.
    long long slope = 1000 + (i < p ? 7919LL * p + n : 104729LL * p + n) % 999983;
    long long bump = (48271LL * i + p) % 997;
    return 2000000000000000LL + 1000003LL * p - slope * std::abs(i - p) + bump;
}

int main() {
    if (std::scanf("%d %d", &n, &p) != 2) return 1;
    std::fclose(stdin);
    std::printf("%d\n", find_peak(n));
}
