package wordcount;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.HelpFormatter;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;

/** Prints the commonest words of some files. */
public class Main {
  private static final Pattern WORD = Pattern.compile("\\p{L}+");

  public static void main(String[] args) {
    Options options = new Options()
        .addOption("n", "top", true, "how many words to show (default 10)")
        .addOption("i", "ignore-case", false, "count Word and word as one");
    try {
      run(new DefaultParser().parse(options, args));
    } catch (ParseException | NumberFormatException problem) {
      System.err.println(problem.getMessage());
      new HelpFormatter().printHelp("word-count [OPTION]... FILE...", options);
      System.exit(2);
    } catch (IOException problem) {
      System.err.println(problem);
      System.exit(1);
    }
  }

  private static void run(CommandLine line) throws IOException, ParseException {
    if (line.getArgList().isEmpty()) {
      throw new ParseException("No file given");
    }
    Map<String, Integer> counts = new HashMap<>();
    for (String file : line.getArgList()) {
      String text = Files.readString(Path.of(file));
      WORD.matcher(line.hasOption("i") ? text.toLowerCase(Locale.ROOT) : text)
          .results()
          .forEach(word -> counts.merge(word.group(), 1, Integer::sum));
    }
    counts.entrySet().stream()
        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
        .limit(Integer.parseUnsignedInt(line.getOptionValue("n", "10")))
        .forEach(entry -> System.out.printf("%7d %s%n", entry.getValue(), entry.getKey()));
  }
}
