// Leaves out a semicolon.
public class Main {
    public static void main(String[] args) { System.out.println("hello world") }
}
