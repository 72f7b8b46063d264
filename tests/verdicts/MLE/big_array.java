// Allocates 400 MB.
public class Main {
    public static void main(String[] args) {
        long[] table = new long[50_000_000];
        java.util.Arrays.fill(table, 1);
        System.out.println("hello world");
    }
}
