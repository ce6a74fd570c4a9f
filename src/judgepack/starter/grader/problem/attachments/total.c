#include "total.h"

long long total(int n, const int a[]) {
    return 0;
}
