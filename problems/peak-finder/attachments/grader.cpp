// Sample grader. Compile with: g++ -O2 grader.cpp peak.cpp
#include <cstdio>
#include <cstdlib>

#include "peak.h"

static int n, p, calls;

long long height(int i) {
    if (i < 1 || i > n || ++calls > 60) {
        std::puts(calls > 60 ? "too many calls" : "no such stone");
        std::exit(0);
    }
    return n - std::abs(i - p);
}

int main() {
    if (std::scanf("%d %d", &n, &p) != 2) return 1;
    std::printf("%d\n", find_peak(n));
}
