/** What this runs, every executable runs: the pack's build puts that code side by side. */
public final class Greeting {
    public static void main(String[] arguments) {
        System.out.println("Arguments: " + arguments.length);
    }
}
