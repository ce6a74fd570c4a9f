#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

using Point = std::pair<long long, long long>;

// Each product is at most 4e18, so their difference fits too.
long long turn(Point a, Point b, Point c) {
    return (b.first - a.first) * (c.second - a.second) - (b.second - a.second) * (c.first - a.first);
}

double half_hull(const std::vector<Point>& trees) {
    std::vector<Point> hull;
    for (Point tree : trees) {
        while (hull.size() > 1 && turn(hull[hull.size() - 2], hull.back(), tree) <= 0) hull.pop_back();
        hull.push_back(tree);
    }
    double length = 0;
    for (unsigned i = 1; i < hull.size(); i++)
        length += std::hypot(hull[i].first - hull[i - 1].first, hull[i].second - hull[i - 1].second);
    return length;
}

int main() {
    int n;
    std::scanf("%d", &n);
    std::vector<Point> trees(n);
    for (Point& tree : trees) std::scanf("%lld %lld", &tree.first, &tree.second);
    std::sort(trees.begin(), trees.end());
    std::printf("%.9f\n", half_hull(trees) + half_hull({trees.rbegin(), trees.rend()}));
}
