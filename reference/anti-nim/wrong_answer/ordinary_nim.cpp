// Plays to take the last stone.
#include <cstdio>

int main() {
    std::scanf("%*d");
    for (int n; std::scanf("%d", &n) == 1;) {
        int sum = 0;
        for (int size; n-- && std::scanf("%d", &size) == 1;) sum ^= size;
        std::puts(sum ? "1" : "2");
    }
}
