// The golden ratio as a double.
#include <algorithm>
#include <cmath>
#include <cstdio>
using namespace std;

int main() {
    scanf("%*d");
    for (long long a, b; scanf("%lld %lld", &a, &b) == 2;) {
        if (a > b) swap(a, b);
        puts((long long)((b - a) * (1 + sqrt(5.0)) / 2) == a ? "Second" : "First");
    }
}
