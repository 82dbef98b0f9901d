import java.util.List;
import java.util.Scanner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Regular expressions. */
final class Patterns {
    private static final List<String> SOURCES = List.of("\\s+", "\\w+", "[a-z]+", "[A-Za-z_][A-Za-z0-9_]*", "\\d+(?:\\.\\d+)?",
            "(\\w+)=(\\S+)", "([\\w.]+)@([\\w.]+)\\.(com|org|net)", "\"([^\"]*)\"", "^(\\S+) (\\S+) .*$", "(/[^/ ]+)+",
            "\\b[A-Z]\\w{2,6}\\b", "(?i)the|and|qu", ",\\s*", "(?<first>\\w+).*?(\\d{2,4})", "[^aeiou ]{3}", "org");

    static void train(Samples samples) {
        for (String source : SOURCES) {
            Pattern pattern = Pattern.compile(source);
            for (String line : samples.lines.subList(0, 250)) {
                Matcher matcher = pattern.matcher(line);
                while (matcher.find()) {
                    Training.use(matcher.group(matcher.groupCount()));
                }
                Training.use(matcher.reset(samples.word()).matches());
                Training.use(line.length() % 3 == 0 ? pattern.split(line).length : pattern.matcher(line).replaceAll("<$0>"));
            }
            for (String word : samples.words.subList(0, 100)) {
                Training.use(word.matches(source));
            }
        }
        for (Scanner scanner = new Scanner(String.join("\n", samples.lines)); scanner.hasNext(); ) {
            Training.use(scanner.hasNextInt() ? scanner.nextInt() : scanner.next());
        }
    }
}
