import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Made-up data, the same on every run. */
final class Samples {
    record Item(int id, String name, DayOfWeek day, double price, List<String> tags) implements Comparable<Item> {
        @Override
        public int compareTo(Item other) {
            return Integer.compare(id, other.id);
        }

        Item copy() {
            return new Item(id, name, day, price, tags);
        }
    }

    final Random random;
    final List<String> words = new ArrayList<>();
    final List<String> lines = new ArrayList<>();
    final List<Integer> integers = new ArrayList<>();
    final List<Long> longs = new ArrayList<>();
    final List<Item> items = new ArrayList<>();

    Samples(long seed) {
        random = new Random(seed);
        for (int i = 0; i < 4000; i++) {
            words.add(newWord());
            integers.add(random.nextInt(1 << random.nextInt(4, 30)) * (i % 7 == 0 ? -1 : 1));
            longs.add(random.nextLong() >> random.nextInt(60));
        }
        for (int i = 0; i < 4000; i++) {
            items.add(new Item(random.nextInt(100_000), word(), DayOfWeek.of(1 + random.nextInt(7)),
                    random.nextInt(100_000) / 100.0, List.of(word(), word())));
        }
        for (int i = 0; i < 600; i++) {
            lines.add(newLine());
        }
    }

    String word() {
        return words.get(random.nextInt(1 + random.nextInt(words.size())));
    }

    byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    private String newWord() {
        StringBuilder word = new StringBuilder();
        for (int length = random.nextInt(2, 12); length > 0; length--) {
            word.append((char) ((random.nextInt(12) == 0 ? 'A' : 'a') + random.nextInt(26)));
        }
        return switch (random.nextInt(80)) {
            case 0 -> word + "\u00e9";
            case 1 -> word + "\u03bb\u4e2d";
            default -> word.toString();
        };
    }

    private String newLine() {
        StringBuilder line = new StringBuilder(word());
        for (int count = random.nextInt(2, 14); count > 0; count--) {
            line.append(random.nextInt(4) == 0 ? ", " : " ").append(switch (random.nextInt(12)) {
                case 0 -> random.nextInt(5000);
                case 1 -> word() + "=" + random.nextInt(99) + "." + random.nextInt(99);
                case 2 -> word() + "@" + word() + ".org";
                case 3 -> '"' + word() + ' ' + word() + '"';
                case 4 -> "/" + word() + "/" + word();
                default -> word();
            });
        }
        return line.toString();
    }
}
