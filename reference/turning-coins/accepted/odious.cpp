#include <cstdio>
#include <set>

int main() {
    for (int n; std::scanf("%d", &n) == 1;) {
        std::set<int> heads;
        for (int i = 0, coin; i < n; i++) {
            std::scanf("%d", &coin);
            heads.insert(coin);
        }
        int sum = 0;
        for (int coin : heads) sum ^= 2 * coin + !__builtin_parity(coin);
        std::puts(sum == 0 ? "Yes" : "No");
    }
}
