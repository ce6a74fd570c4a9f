// Prints 50 anti-Nim games of the given number of piles.
#include <cstdio>
#include <cstdlib>
#include <random>

int main(int, char** argv) {
    int n = atoi(argv[1]);
    std::mt19937 random(atoll(argv[2]));
    puts("50");
    for (int game = 0; game < 50; game++) {
        printf("%d\n", n);
        for (int i = 0; i < n; i++) printf("%d%c", int(random() % 1000000001), i + 1 < n ? ' ' : '\n');
    }
}
