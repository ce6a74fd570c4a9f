// Points 4-5: prefix counts for each of 20 dishes.
#include <cstdio>

int count[21][50001];

int main() {
  freopen("canteen.in", "r", stdin);
  freopen("canteen.out", "w", stdout);
  int n, q;
  scanf("%d %d", &n, &q);
  for (int day = 1, served; day <= n; day++) {
    scanf("%d", &served);
    for (int dish = 1; dish <= 20; dish++) count[dish][day] = count[dish][day - 1] + (dish == served);
  }
  for (int l, r; q--;) {
    scanf("%d %d", &l, &r);
    int complaints = r - l + 1;
    for (int dish = 1; dish <= 20; dish++) complaints -= count[dish][r] > count[dish][l - 1];
    printf("%d\n", complaints);
  }
}
