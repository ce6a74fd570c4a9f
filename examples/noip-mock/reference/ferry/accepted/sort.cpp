#include <algorithm>
#include <cstdio>

int w[100000];

int main() {
  freopen("ferry.in", "r", stdin);
  freopen("ferry.out", "w", stdout);
  int c, n;
  scanf("%d %d", &c, &n);
  for (int i = 0; i < n; i++) scanf("%d", &w[i]);
  std::sort(w, w + n);
  long long total = 0;
  for (int i = 0; i < n; i++) total += (2LL * i - (n - 1)) * w[i];
  printf("%lld\n", total);
}
