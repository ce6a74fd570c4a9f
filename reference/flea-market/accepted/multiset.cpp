#include <cstdio>
#include <set>

int main() {
    std::multiset<int> prices;
    std::scanf("%*d");
    for (int op, x; std::scanf("%d %d", &op, &x) == 2;) {
        if (op == 1) prices.insert(x);
        else prices.erase(prices.find(x));
        std::printf("%d\n", prices.empty() ? -1 : *prices.begin());
    }
}
