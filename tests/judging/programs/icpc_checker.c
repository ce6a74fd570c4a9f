/* The rules of testlib_checker.cpp, in C, with points out of the number that is its argument. */
#include <stdio.h>
#include <stdlib.h>

static void tell(const char *folder, const char *name, const char *text) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "w");
    fputs(text, file);
    fclose(file);
}

int main(int argc, char **argv) {
    int n, jury, got;
    char rest, score[20];
    if (argc < 5 || fscanf(fopen(argv[1], "r"), "%d", &n) != 1 || fscanf(fopen(argv[2], "r"), "%d", &jury) != 1) return 1;
    if (scanf("%d %c", &got, &rest) != 1 || got < 2 || n % got) {
        tell(argv[3], "judgemessage.txt", "that is no divisor");
        exit(43);
    }
    if (got < jury) return 1;
    snprintf(score, sizeof score, "%d", atoi(argv[4]) / (got == jury ? 1 : 2));
    tell(argv[3], "score.txt", score);
    return 42;
}
