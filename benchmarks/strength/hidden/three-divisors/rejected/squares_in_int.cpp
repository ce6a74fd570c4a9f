// Squares the primes in 32 bits.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    vector<bool> crossed(1000001);
    vector<long long> squares;
    for (unsigned p = 2; p <= 1000000; p++) {
        if (crossed[p]) continue;
        squares.push_back(p * p);
        for (unsigned q = p; q <= 1000000; q += p) crossed[q] = true;
    }
    sort(squares.begin(), squares.end());
    scanf("%*d");
    for (long long x; scanf("%lld", &x) == 1;) puts(binary_search(squares.begin(), squares.end(), x) ? "YES" : "NO");
}
