// Points 1-5: tries the office in every village, which is too slow for the other points.
#include <cstdio>

const int MOST = 50001;
int first[MOST], following[2 * MOST], to[2 * MOST], length[2 * MOST], arcs;

void add(int u, int v, int w) { following[++arcs] = first[u], first[u] = arcs, to[arcs] = v, length[arcs] = w; }

long long distances(int village, int from, long long walked) {
  long long total = walked;
  for (int arc = first[village]; arc; arc = following[arc]) {
    if (to[arc] != from) total += distances(to[arc], village, walked + length[arc]);
  }
  return total;
}

int main() {
  freopen("post.in", "r", stdin);
  freopen("post.out", "w", stdout);
  int n;
  scanf("%d", &n);
  for (int i = 1, u, v, w; i < n; i++) {
    scanf("%d %d %d", &u, &v, &w);
    add(u, v, w), add(v, u, w);
  }
  long long best = distances(1, 0, 0);
  for (int office = 2; office <= n; office++) {
    long long total = distances(office, 0, 0);
    if (total < best) best = total;
  }
  printf("%lld\n", 2 * best);
}
