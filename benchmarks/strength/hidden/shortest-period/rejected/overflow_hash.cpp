// Compares prefix and suffix by a hash modulo 2^64.
#include <cstdio>

char s[500001];

int main() {
    int n, longest = 0;
    scanf("%d %s", &n, s);
    unsigned long long front = 0, back = 0, power = 1;
    for (int i = 1; i < n; i++, power *= 131) {
        front = front * 131 + s[i - 1];
        back += power * s[n - i];
        if (front == back) longest = i;
    }
    printf("%d\n", n - longest);
}
