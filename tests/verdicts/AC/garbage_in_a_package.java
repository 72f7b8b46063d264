// Makes 500 MB of garbage but keeps little. It has a package, and main is not in the public class.
package contest.round1;

public class Data {
    static int[][] kept = new int[64][];
}

class Start {
    public static void main(String[] args) {
        for (int i = 0; i < 2000; i++) Data.kept[i % 64] = new int[1 << 16];
        System.out.println(new java.util.Scanner(System.in).nextLine());
    }
}
