// Counts values in an unordered_map, and prints how many keys stood in the buckets that it looked at.
#include <cstdio>
#include <unordered_map>

int main() {
  int n;
  long long value, steps = 0;
  std::unordered_map<long long, int> counts;
  if (scanf("%d", &n) != 1) return 1;
  while (n-- && scanf("%lld", &value) == 1) {
    counts[value]++;
    steps += counts.bucket_size(counts.bucket(value));
  }
  printf("%lld\n", steps);
}
