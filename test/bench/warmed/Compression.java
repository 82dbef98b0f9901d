// Dictionary and Huffman coding, with a bit writer over a byte stream.
import java.io.ByteArrayOutputStream;
import java.util.*;

public class Compression {
    static class BitWriter {
        private final ByteArrayOutputStream out = new ByteArrayOutputStream();
        private int pending, count;

        void write(int bits, int width) {
            for (int i = width - 1; i >= 0; i--) {
                pending = pending << 1 | bits >> i & 1;
                if (++count == 8) {
                    out.write(pending);
                    pending = count = 0;
                }
            }
        }
    }

    record Node(int weight, int symbol, Node zero, Node one) implements Comparable<Node> {
        @Override
        public int compareTo(Node other) {
            return weight != other.weight ? Integer.compare(weight, other.weight) : symbol - other.symbol;
        }

        void assign(int code, int width, int[][] codes) {
            if (zero == null) {
                codes[symbol] = new int[] {code, width};
            } else {
                zero.assign(code << 1, width + 1, codes);
                one.assign(code << 1 | 1, width + 1, codes);
            }
        }
    }

    static byte[] dictionaryCode(String text) {
        Map<String, Integer> known = new HashMap<>();
        for (char c = 0; c < 128; c++) known.put(String.valueOf(c), (int) c);
        BitWriter bits = new BitWriter();
        String prefix = "";
        for (char c : text.toCharArray()) {
            String longer = prefix + c;
            if (known.containsKey(longer)) {
                prefix = longer;
                continue;
            }
            bits.write(known.get(prefix), 14);
            if (known.size() < 1 << 14) known.put(longer, known.size());
            prefix = String.valueOf(c);
        }
        return bits.out.toByteArray();
    }

    static byte[] huffmanCode(byte[] data) {
        int[] weights = new int[256];
        for (byte b : data) weights[b & 0xFF]++;
        PriorityQueue<Node> queue = new PriorityQueue<>();
        for (int symbol = 0; symbol < 256; symbol++) queue.add(new Node(weights[symbol] + 100, symbol, null, null));
        while (queue.size() > 1) {
            Node zero = queue.poll(), one = queue.poll();
            queue.add(new Node(zero.weight() + one.weight(), zero.symbol(), zero, one));
        }
        int[][] codes = new int[256][];
        queue.poll().assign(0, 0, codes);
        BitWriter bits = new BitWriter();
        for (byte b : data) bits.write(codes[b & 0xFF][0], codes[b & 0xFF][1]);
        return bits.out.toByteArray();
    }

    static long run(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        StringBuilder text = new StringBuilder();
        while (text.length() < 1_000_000) text.append(Integer.toString(random.nextInt(700) * 7919, 30)).append(' ');
        return Arrays.hashCode(dictionaryCode(text.toString())) + Arrays.hashCode(huffmanCode(text.toString().getBytes()));
    }

    public static void main(String[] arguments) {
        Timer.measure(arguments, Compression::run);
    }
}
