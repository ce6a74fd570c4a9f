// Looks through all films again for each one that it shows.
#include <cstdio>

int s[60000], e[60000];

int main() {
    int n, free_at[2] = {}, shown = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d %d", s + i, e + i);
    for (;; shown++) {
        int next = -1;
        for (int i = 0; i < n; i++)
            if (s[i] >= free_at[0] && (next < 0 || e[i] < e[next])) next = i;
        if (next < 0) break;
        if (s[next] < free_at[1]) free_at[0] = free_at[1];
        free_at[1] = e[next];
        s[next] = -1;
    }
    printf("%d\n", shown);
}
