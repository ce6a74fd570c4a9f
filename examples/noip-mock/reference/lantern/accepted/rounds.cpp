#include <cstdio>

const long long MOD = 998244353;

long long up_to(long long last) { return last * (last + 1) / 2 % MOD; }

int main() {
  freopen("lantern.in", "r", stdin);
  freopen("lantern.out", "w", stdout);
  long long n, k;
  scanf("%lld %lld", &n, &k);
  printf("%lld\n", (n / k % MOD * up_to(k) + up_to(n % k)) % MOD);
}
