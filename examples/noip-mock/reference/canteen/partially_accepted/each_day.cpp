// Points 1-3: goes through every day of every stay, and gives up where that would be too slow.
#include <cstdio>

int dish[501], had_by[501];

int main() {
  freopen("canteen.in", "r", stdin);
  freopen("canteen.out", "w", stdout);
  int n, q;
  scanf("%d %d", &n, &q);
  if (n > 500) return 0;
  for (int day = 1; day <= n; day++) scanf("%d", &dish[day]);
  for (int student = 1, l, r; student <= q; student++) {
    scanf("%d %d", &l, &r);
    int complaints = 0;
    for (int day = l; day <= r; day++) complaints += had_by[dish[day]] == student, had_by[dish[day]] = student;
    printf("%d\n", complaints);
  }
}
