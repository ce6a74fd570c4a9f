// After a mismatch, the same letter is not tried as the start of a word.
#include <cstdio>

int main() {
    const char* words[] = {"spam", "ampere"};
    int matched[2] = {}, stars = 0;
    for (int c; (c = getchar()) >= 'a';)
        for (int w = 0; w < 2; w++) {
            matched[w] = words[w][matched[w]] == c ? matched[w] + 1 : 0;
            if (words[w][matched[w]]) continue;
            stars++;
            matched[0] = matched[1] = 0;
            break;
        }
    printf("%d\n", stars);
}
