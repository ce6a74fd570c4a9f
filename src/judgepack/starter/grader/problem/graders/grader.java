// The jury's grader. Contestants get the one in attachments/.
import java.util.Scanner;

public class grader {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        int[] a = new int[input.nextInt()];
        for (int i = 0; i < a.length; i++) a[i] = input.nextInt();
        input.close();
        System.out.println(total.total(a.length, a));
    }
}
