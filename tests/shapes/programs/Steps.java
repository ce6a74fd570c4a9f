import java.lang.reflect.*;
import java.util.*;

/** Prints the steps of a HashMap, or of a dual-pivot quicksort that samples and partitions as Java 7 to 13 do. */
public class Steps {
  static long steps;

  /** How deep a key lies in the tree of its bucket. */
  static int depth(HashMap<Integer, Integer> map, Integer key) throws ReflectiveOperationException {
    Method find = HashMap.class.getDeclaredMethod("getNode", Object.class);
    Field parent = Class.forName("java.util.HashMap$TreeNode").getDeclaredField("parent");
    find.setAccessible(true);
    parent.setAccessible(true);
    int depth = 0;
    for (Object node = find.invoke(map, key); parent.getDeclaringClass().isInstance(node); node = parent.get(node)) depth++;
    return Math.max(depth, 1);
  }

  static void swap(int[] a, int i, int j) {
    int kept = a[i];
    a[i] = a[j];
    a[j] = kept;
  }

  static void sort(int[] a, int first, int last) {
    int length = last - first + 1;
    if (length < 47) {
      Arrays.sort(a, first, last + 1);
      return;
    }
    steps += length;
    int gap = length / 8 + length / 64 + 1, middle = (first + last) / 2;
    for (int i = -1; i <= 2; i++)
      for (int j = middle + i * gap; j > middle - 2 * gap && a[j] < a[j - gap]; j -= gap) swap(a, j, j - gap);
    swap(a, first, middle - gap);
    swap(a, last, middle + gap);
    int below = first + 1, above = last - 1;
    for (int at = below; at <= above; at++) {
      if (a[at] > a[last]) {
        while (at < above && a[above] > a[last]) above--;
        swap(a, at, above--);
      }
      if (a[at] < a[first]) swap(a, at, below++);
    }
    swap(a, first, below - 1);
    swap(a, last, above + 1);
    sort(a, first, below - 2);
    sort(a, below, above);
    sort(a, above + 2, last);
  }

  public static void main(String[] arguments) throws ReflectiveOperationException {
    Scanner input = new Scanner(System.in);
    int[] a = new int[input.nextInt()];
    for (int i = 0; i < a.length; i++) a[i] = input.nextInt();
    if (arguments[0].equals("map")) {
      HashMap<Integer, Integer> counts = new HashMap<>();
      for (int value : a) counts.merge(value, 1, Integer::sum);
      for (int value : a) steps += depth(counts, value);
    } else {
      // First it looks for at most 66 runs, and turns round those that fall.
      int runs = 0;
      for (int start = 0, end; start + 1 < a.length && runs < 67; start = end, runs++) {
        boolean falls = a[start] > a[start + 1];
        for (end = start + 1; end < a.length && a[end - 1] > a[end] == falls; ) end++;
        Arrays.sort(a, start, end);
      }
      if (runs < 67) throw new AssertionError("the runs would be merged");
      sort(a, 0, a.length - 1);
      for (int i = 1; i < a.length; i++) if (a[i - 1] > a[i]) throw new AssertionError("not sorted");
    }
    System.out.println(steps);
  }
}
