// Sample grader. Compile with: g++ -O2 grader.cpp total.cpp
#include <cstdio>
#include <vector>

#include "total.h"

int main() {
    int n;
    if (std::scanf("%d", &n) != 1) return 1;
    std::vector<int> a(n);
    for (int &value : a)
        if (std::scanf("%d", &value) != 1) return 1;
    std::printf("%lld\n", total(n, a.data()));
}
