// Sample grader. Compile with: gcc -O2 grader.c total.c
#include <stdio.h>

#include "total.h"

static int a[10000];

int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++)
        if (scanf("%d", &a[i]) != 1) return 1;
    printf("%lld\n", total(n, a));
}
