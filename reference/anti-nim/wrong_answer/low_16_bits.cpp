// Keeps the xor in 16 bits.
#include <cstdio>

int main() {
    std::scanf("%*d");
    for (int n; std::scanf("%d", &n) == 1;) {
        unsigned short sum = 0;
        int bits = 0;
        for (int size; n-- && std::scanf("%d", &size) == 1; bits |= size) sum ^= size;
        std::puts((bits > 1 ? sum != 0 : sum == 0) ? "1" : "2");
    }
}
