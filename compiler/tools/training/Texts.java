import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.text.DecimalFormat;
import java.text.MessageFormat;
import java.text.SimpleDateFormat;
import java.time.*;
import java.time.format.DateTimeFormatter;
import java.util.*;

/** Strings, their builders and encodings, and the formatting of numbers and times. */
final class Texts {
    static void train(Samples samples) throws Exception {
        for (int i = 0; i < 5; i++) {
            samples.lines.forEach(line -> takeApart(line, samples.word()));
        }
        samples.items.forEach(Texts::build);
        for (Samples.Item item : samples.items.subList(0, 1500)) {
            format(item);
            formatTime(item, Instant.ofEpochSecond(samples.random.nextInt(Integer.MAX_VALUE), item.id() * 1000L));
        }
    }

    private static void takeApart(String line, String word) {
        for (String part : line.split(" ")) {
            Training.use(part.equals(word) || part.equalsIgnoreCase(word) ? 0 : part.compareTo(word));
            Training.use(part.startsWith("/") || part.endsWith(",") ? part.substring(1) : part.toUpperCase());
            Training.use(part.isBlank() ? part : part.toLowerCase(Locale.ROOT).trim().concat(word));
        }
        int letters = 0;
        for (char c : line.toCharArray()) {
            letters += Character.isLetterOrDigit(c) ? Character.toLowerCase(c) : Character.isWhitespace(c) ? 1 : 0;
        }
        Training.use(letters + line.indexOf(word) + line.indexOf('=', 2) + line.lastIndexOf(' ') + line.lastIndexOf(", "));
        Training.use(line.contains("@") ? line.replace('@', ' ') : line.replace(", ", ";").strip());
        Training.use(String.join("-", Collections.list(new StringTokenizer(line)).toArray(String[]::new)));
        Training.use(new String(line.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8).codePoints().sum());
        Training.use(new String(line.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.ISO_8859_1));
        Training.use(new String(line.toCharArray(), 1, line.length() / 2) + word.repeat(3));
    }

    private static void build(Samples.Item item) {
        StringBuilder text = new StringBuilder();
        text.append(item.name()).append(' ').append(item.id()).append(": ").append(item.id() * 7919L).append(item.day());
        text.append(item.name(), 0, 2).append(item.id() > 9).append(item.name().toCharArray()).insert(1, "--");
        text.setCharAt(0, text.charAt(2));
        text.deleteCharAt(3).setLength(text.length() - 1);
        Training.use(text.indexOf(":") > 8 ? text.reverse().toString() : text.substring(2));
        Training.use(new StringBuffer(item.name()).append('.').append(item.id()).toString());
        Training.use(new StringJoiner(",", "[", "]").add(item.name()).add(item.toString()).toString());
    }

    private static final DecimalFormat MONEY = new DecimalFormat("#,##0.00");
    private static final SimpleDateFormat DATE = new SimpleDateFormat("yyyy-MM-dd HH:mm:ss");
    private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("dd/MM/uuuu HH:mm:ss.SSS");

    private static void format(Samples.Item item) throws Exception {
        Training.use(String.format("%s has %d at %.2f%n", item.name(), item.id(), item.price()));
        Training.use(String.format(Locale.ROOT, "%-12s|%6d|%08x|%9.3f|%b", item.day(), item.id() - 500L, item.id(),
                item.price() / 7, item.id() > 9));
        Training.use(MONEY.parse(MONEY.format(item.price() * 13)));
        Training.use(MessageFormat.format("{0} and {1}", item.name(), item.tags()));
        Training.use(new URI("https://example.org/" + URLEncoder.encode(item.name(), StandardCharsets.UTF_8)).getPath());
        Training.use(UUID.fromString(new UUID(item.id(), item.name().hashCode()).toString()));
    }

    private static void formatTime(Samples.Item item, Instant instant) throws Exception {
        LocalDateTime local = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
        ZonedDateTime zoned = instant.atZone(ZoneId.of("Europe/Paris")).plusDays(item.id() % 400);
        Training.use(LocalDateTime.parse(local.format(STAMP), STAMP).plusHours(5).getDayOfWeek());
        Training.use(LocalDate.parse(local.toLocalDate().plusMonths(1).toString()).toEpochDay());
        Training.use(Duration.between(Instant.parse(instant.toString()), zoned).toMillis());
        Training.use(zoned.format(DateTimeFormatter.ISO_OFFSET_DATE_TIME));
        Training.use(DATE.parse(DATE.format(Date.from(instant))));
    }
}
