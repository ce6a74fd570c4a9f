#include <algorithm>
#include <cstdio>
using namespace std;

struct Point {
    long long x, y;
};

int side(Point a, Point b, Point p) {
    long long cross = (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
    return (cross > 0) - (cross < 0);
}

bool overlap(long long a, long long b, long long c, long long d) {
    return max(min(a, b), min(c, d)) <= min(max(a, b), max(c, d));
}

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        Point a, b, c, d;
        for (Point* p : {&a, &b, &c, &d}) scanf("%lld %lld", &p->x, &p->y);
        bool boxes = overlap(a.x, b.x, c.x, d.x) && overlap(a.y, b.y, c.y, d.y);
        puts(boxes && side(a, b, c) * side(a, b, d) <= 0 && side(c, d, a) * side(c, d, b) <= 0 ? "YES" : "NO");
    }
}
