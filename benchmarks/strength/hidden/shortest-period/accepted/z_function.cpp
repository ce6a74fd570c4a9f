#include <algorithm>
#include <cstdio>
using namespace std;

char text[500001];
int z[500001];

int main() {
    int n, shift = 1;
    scanf("%d %s", &n, text);
    for (int from = 0, to = 0; shift < n; shift++) {
        int& same = z[shift];
        if (shift < to) same = min(to - shift, z[shift - from]);
        while (text[same] == text[shift + same]) same++;
        if (shift + same == n) break;
        if (shift + same > to) from = shift, to = shift + same;
    }
    printf("%d\n", shift);
}
