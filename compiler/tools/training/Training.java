import java.nio.file.Path;

/**
 * Uses java.base as programs commonly do, so that the JDK pack is compiled with a profile. What it leaves out is
 * compiled by guesses, and a path that it never takes is laid out as a rare one. So each part mixes types and
 * sizes, rather than favouring any one.
 */
public final class Training {
    private static long digest;

    static void use(Object result) {
        digest = digest * 31 + (result == null ? 0 : result.hashCode());
    }

    /** Takes a folder for scratch files. */
    public static void main(String[] arguments) throws Exception {
        for (int round = 0; round < 3; round++) {
            Samples samples = new Samples(round);
            Containers.train(samples);
            Pipelines.train(samples);
            Texts.train(samples);
            Patterns.train(samples);
            Numbers.train(samples);
            Bytes.train(samples, Path.of(arguments[0]));
            Tasks.train(samples);
            Members.train(samples);
        }
    }
}
