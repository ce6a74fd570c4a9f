// Sample grader. Compile and run with: javac grader.java total.java && java grader
import java.util.Scanner;

public class grader {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        int[] a = new int[input.nextInt()];
        for (int i = 0; i < a.length; i++) a[i] = input.nextInt();
        System.out.println(total.total(a.length, a));
    }
}
