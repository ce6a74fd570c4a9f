public class total {
    public static long total(int n, int[] a) {
        return 0;
    }
}
