// Property A: every stay starts on the first day.
#include <cstdio>

int served[50001], complaints[50001];

int main() {
  freopen("canteen.in", "r", stdin);
  freopen("canteen.out", "w", stdout);
  int n, q;
  scanf("%d %d", &n, &q);
  for (int day = 1, dish; day <= n; day++) {
    scanf("%d", &dish);
    complaints[day] = complaints[day - 1] + (served[dish]++ > 0);
  }
  for (int l, r; q--;) {
    scanf("%d %d", &l, &r);
    printf("%d\n", complaints[r]);
  }
}
