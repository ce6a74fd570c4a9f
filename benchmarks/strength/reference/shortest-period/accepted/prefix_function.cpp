#include <cstdio>

char s[500001];
int border[500001];

int main() {
    int n;
    scanf("%d %s", &n, s);
    for (int i = 1; i < n; i++) {
        int length = border[i - 1];
        while (length > 0 && s[i] != s[length]) length = border[length - 1];
        border[i] = length + (s[i] == s[length]);
    }
    printf("%d\n", n - border[n - 1]);
}
