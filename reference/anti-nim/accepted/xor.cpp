#include <cstdio>

int main() {
    int games;
    std::scanf("%d", &games);
    while (games--) {
        int n, sum = 0;
        bool big = false;
        std::scanf("%d", &n);
        for (int i = 0, size; i < n; i++) {
            std::scanf("%d", &size);
            sum ^= size;
            big |= size > 1;
        }
        // Without a big pile the xor is the parity of the number of ones.
        std::puts(big == (sum != 0) ? "1" : "2");
    }
}
