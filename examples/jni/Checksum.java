import java.nio.charset.StandardCharsets;

/** Prints the Adler-32 checksum of each argument, computed in C. */
public class Checksum {
    static {
        System.loadLibrary("checksum");
    }

    private static native int adler32(byte[] data);

    public static void main(String[] args) {
        for (String argument : args) {
            System.out.printf("%08x  %s%n", adler32(argument.getBytes(StandardCharsets.UTF_8)), argument);
        }
    }
}
