#include <cmath>
#include <cstdio>

const int LIMIT = 1000001;
bool composite[LIMIT + 1];

int main() {
    for (int p = 2; p * p <= LIMIT; p++)
        if (!composite[p])
            for (int multiple = p * p; multiple <= LIMIT; multiple += p) composite[multiple] = true;
    int n;
    scanf("%d", &n);
    while (n--) {
        long long x;
        scanf("%lld", &x);
        long long root = sqrt(x) + 0.5;
        puts(root > 1 && root * root == x && !composite[root] ? "YES" : "NO");
    }
}
