// Points 1-4: the right formula, but its product overflows on large numbers.
#include <cstdio>

int main() {
  freopen("lantern.in", "r", stdin);
  freopen("lantern.out", "w", stdout);
  long long n, k;
  scanf("%lld %lld", &n, &k);
  unsigned rounds = n / k, rest = n % k, kinds = k;
  printf("%u\n", (rounds * (kinds * (kinds + 1) / 2) + rest * (rest + 1) / 2) % 998244353);
}
