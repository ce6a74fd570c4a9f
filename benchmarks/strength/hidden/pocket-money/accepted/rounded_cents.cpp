#include <cstdio>

int main() {
    for (double b, p; scanf("%lf %lf", &b, &p) == 2 && p > 0;) {
        long long budget = b * 100 + 0.5, price = p * 100 + 0.5, left = budget % price;
        printf("%lld %lld.%02lld\n", budget / price, left / 100, left % 100);
    }
}
