#include <cstdio>

const int SIZE = 1 << 18, NONE = -1;
long long sum[SIZE];
int pending[SIZE];

void paint(int node, int length, int x) {
    sum[node] = 1LL * length * x;
    pending[node] = x;
}

// Sets l..r to x unless x is NONE, and returns its sum.
long long visit(int node, int from, int to, int l, int r, int x) {
    if (r < from || to < l) return 0;
    if (l <= from && to <= r) {
        if (x != NONE) paint(node, to - from + 1, x);
        return sum[node];
    }
    int middle = (from + to) / 2;
    if (pending[node] != NONE) {
        paint(2 * node, middle - from + 1, pending[node]);
        paint(2 * node + 1, to - middle, pending[node]);
        pending[node] = NONE;
    }
    long long total = visit(2 * node, from, middle, l, r, x) + visit(2 * node + 1, middle + 1, to, l, r, x);
    sum[node] = sum[2 * node] + sum[2 * node + 1];
    return total;
}

int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    for (int i = 1, a; i <= n; i++) {
        scanf("%d", &a);
        visit(1, 1, n, i, i, a);
    }
    while (q--) {
        int op, l, r, x = NONE;
        scanf("%d %d %d", &op, &l, &r);
        if (op == 1) scanf("%d", &x);
        long long total = visit(1, 1, n, l, r, x);
        if (op == 2) printf("%lld\n", total);
    }
}
