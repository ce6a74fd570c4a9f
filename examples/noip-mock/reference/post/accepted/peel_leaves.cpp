// With the office at a centroid, each road is walked for the villages on its smaller side.
#include <cstdio>

const int MOST = 50001;
// A village keeps the xor of its neighbours and of its roads' lengths, which for a leaf are those of its only road.
int degree[MOST], neighbours[MOST], lengths[MOST], behind[MOST];

int main() {
  freopen("post.in", "r", stdin);
  freopen("post.out", "w", stdout);
  int n;
  scanf("%d", &n);
  for (int i = 1, u, v, w; i < n; i++) {
    scanf("%d %d %d", &u, &v, &w);
    degree[u]++, neighbours[u] ^= v, lengths[u] ^= w;
    degree[v]++, neighbours[v] ^= u, lengths[v] ^= w;
  }
  long long total = 0;
  for (int start = 1; start <= n; start++) {
    for (int leaf = start; degree[leaf] == 1; leaf = neighbours[leaf]) {
      int next = neighbours[leaf], side = behind[leaf] + 1;
      total += 2LL * lengths[leaf] * (side < n - side ? side : n - side);
      degree[leaf]--, degree[next]--;
      neighbours[next] ^= leaf, lengths[next] ^= lengths[leaf], behind[next] += side;
    }
  }
  printf("%lld\n", total);
}
