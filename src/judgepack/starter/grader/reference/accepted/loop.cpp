#include "total.h"

long long total(int n, const int a[]) {
    long long sum = 0;
    for (int i = 0; i < n; i++) sum += a[i];
    return sum;
}
