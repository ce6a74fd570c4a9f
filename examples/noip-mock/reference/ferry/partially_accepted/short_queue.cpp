// Points 1-6: every pair of carts, with room for 1000 of them.
#include <cstdio>
#include <cstdlib>

int w[1000];

int main() {
  freopen("ferry.in", "r", stdin);
  freopen("ferry.out", "w", stdout);
  int c, n;
  scanf("%d %d", &c, &n);
  long long total = 0;
  for (int i = 0; i < n && i < 1000; i++) {
    scanf("%d", &w[i]);
    for (int j = 0; j < i; j++) total += abs(w[i] - w[j]);
  }
  printf("%lld\n", total);
}
