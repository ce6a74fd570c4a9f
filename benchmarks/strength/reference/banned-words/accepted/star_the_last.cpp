#include <cstdio>
#include <cstring>

char s[1000002];

int main() {
    scanf("%s", s);
    int stars = 0;
    for (int end = 1; s[end - 1]; end++) {
        bool spam = end >= 4 && !strncmp(s + end - 4, "spam", 4);
        bool ampere = end >= 6 && !strncmp(s + end - 6, "ampere", 6);
        if (spam || ampere) {
            s[end - 1] = '*';
            stars++;
        }
    }
    printf("%d\n", stars);
}
