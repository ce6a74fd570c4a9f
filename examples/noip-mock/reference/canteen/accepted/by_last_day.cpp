// A stay has one complaint for each serving whose previous serving also lies inside it.
#include <cstdio>

const int MOST = 50001;
int dish[MOST], served[MOST], tree[MOST], from[MOST], leaving[MOST], also_leaving[MOST], answer[MOST];

int main() {
  freopen("canteen.in", "r", stdin);
  freopen("canteen.out", "w", stdout);
  int n, q;
  scanf("%d %d", &n, &q);
  for (int day = 1; day <= n; day++) scanf("%d", &dish[day]);
  for (int student = 1, last; student <= q; student++) {
    scanf("%d %d", &from[student], &last);
    also_leaving[student] = leaving[last], leaving[last] = student;
  }
  for (int day = 1; day <= n; day++) {
    for (int at = served[dish[day]]; at > 0; at -= at & -at) tree[at]++;
    served[dish[day]] = day;
    for (int student = leaving[day]; student; student = also_leaving[student]) {
      for (int at = from[student]; at <= n; at += at & -at) answer[student] += tree[at];
    }
  }
  for (int student = 1; student <= q; student++) printf("%d\n", answer[student]);
}
