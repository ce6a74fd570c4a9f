// Property A: every lantern holds one candle.
#include <cstdio>

int main() {
  freopen("lantern.in", "r", stdin);
  freopen("lantern.out", "w", stdout);
  long long n;
  scanf("%lld", &n);
  printf("%lld\n", n % 998244353);
}
