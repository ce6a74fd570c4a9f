// Property B: only a light cart beside a heavy one needs ballast.
#include <cstdio>

int main() {
  freopen("ferry.in", "r", stdin);
  freopen("ferry.out", "w", stdout);
  int c, n;
  scanf("%d %d", &c, &n);
  long long light = 0;
  for (int i = 0, w; i < n; i++) {
    scanf("%d", &w);
    light += w == 1;
  }
  printf("%lld\n", light * (n - light));
}
