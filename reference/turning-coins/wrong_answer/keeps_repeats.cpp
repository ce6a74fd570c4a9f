// A coin that is listed twice cancels itself.
#include <cstdio>

int main() {
    for (int n; std::scanf("%d", &n) == 1;) {
        int sum = 0;
        for (int coin; n-- && std::scanf("%d", &coin) == 1;) sum ^= 2 * coin + !__builtin_parity(coin);
        std::puts(sum ? "No" : "Yes");
    }
}
