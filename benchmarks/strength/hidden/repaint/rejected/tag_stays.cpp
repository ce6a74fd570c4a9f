// A block's colour is written out, but the block stays marked.
#include <algorithm>
#include <cstdio>
using namespace std;

const int B = 256;
long long a[100000 + B], block_sum[400], colour[400];
bool painted[400];

int main() {
    int n;
    scanf("%d %*d", &n);
    for (int i = 0; i < n; i++) scanf("%lld", a + i), block_sum[i / B] += a[i];
    for (int op, i, end, x; scanf("%d %d %d", &op, &i, &end) == 3;) {
        if (op == 1) scanf("%d", &x);
        long long answer = 0;
        for (i--; i < end;) {
            int b = i / B;
            if (i % B == 0 && i + B <= end) {
                if (op == 1) painted[b] = true, colour[b] = x, block_sum[b] = x * B;
                answer += block_sum[b], i += B;
                continue;
            }
            if (painted[b]) fill(a + b * B, a + b * B + B, colour[b]);
            for (int stop = min(end, b * B + B); i < stop; answer += a[i++])
                if (op == 1) block_sum[b] += x - a[i], a[i] = x;
        }
        if (op == 2) printf("%lld\n", answer);
    }
}
