// The number of sweets can pass 2^31.
#include <cstdio>

int main() {
    double b, p;
    while (scanf("%lf %lf", &b, &p) == 2 && p != 0) {
        int count = (b + 0.001) / p;
        printf("%d %.2f\n", count, b - count * p + 0.0001);
    }
}
