// Property A: each cart is at least as heavy as those before it.
#include <cstdio>

int main() {
  freopen("ferry.in", "r", stdin);
  freopen("ferry.out", "w", stdout);
  int c, n;
  scanf("%d %d", &c, &n);
  long long total = 0;
  for (int i = 0, w; i < n; i++) {
    scanf("%d", &w);
    total += (2LL * i - (n - 1)) * w;
  }
  printf("%lld\n", total);
}
