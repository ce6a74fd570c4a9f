// Tries each length until a letter differs.
#include <cstdio>

char s[500001];

int main() {
    int n;
    scanf("%d %s", &n, s);
    for (int p = 1;; p++) {
        int i = p;
        while (i < n && s[i] == s[i - p]) i++;
        if (i >= n) return !printf("%d\n", p);
    }
}
