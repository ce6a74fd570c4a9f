// Property A: road i has i villages on one side.
#include <cstdio>

int main() {
  freopen("post.in", "r", stdin);
  freopen("post.out", "w", stdout);
  int n;
  scanf("%d", &n);
  long long total = 0;
  for (int i = 1, u, v, w; i < n; i++) {
    scanf("%d %d %d", &u, &v, &w);
    total += 2LL * w * (i < n - i ? i : n - i);
  }
  printf("%lld\n", total);
}
