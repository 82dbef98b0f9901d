// A tokenizer behind an Iterator, a switch on strings, a recursive parser and visitors over its tree.
import java.util.*;

public class Tokens {
    record Token(char kind, String text) {}

    static class Lexer implements Iterator<Token> {
        private final CharSequence source;
        private int at;

        Lexer(CharSequence source) { this.source = source; }

        @Override public boolean hasNext() { return at < source.length(); }

        @Override public Token next() {
            while (Character.isWhitespace(source.charAt(at))) at++;
            int start = at++;
            char first = source.charAt(start);
            if (!Character.isLetterOrDigit(first)) return new Token(first, "");
            while (Character.isLetterOrDigit(source.charAt(at))) at++;
            return new Token(Character.isDigit(first) ? '0' : 'a', source.subSequence(start, at).toString());
        }
    }

    interface Visitor<R> {
        R number(int value);
        R call(String name, List<Term> arguments);
    }

    interface Term {
        <R> R accept(Visitor<R> visitor);
    }

    static Term parse(Token token, Iterator<Token> rest) {
        if (token.kind() == '0') {
            int value = Integer.parseInt(token.text());
            return new Term() { public <R> R accept(Visitor<R> visitor) { return visitor.number(value); } };
        }
        String name = rest.next().text();
        List<Term> arguments = new ArrayList<>();
        for (Token next = rest.next(); next.kind() != ')'; next = rest.next()) arguments.add(parse(next, rest));
        return new Term() { public <R> R accept(Visitor<R> visitor) { return visitor.call(name, arguments); } };
    }

    static class Evaluator implements Visitor<Long> {
        public Long number(int value) { return (long) value; }

        public Long call(String name, List<Term> arguments) {
            long result = 1;
            for (Term argument : arguments) {
                long value = argument.accept(this);
                result = switch (name) {
                    case "sum" -> result + value;
                    case "product" -> result * value;
                    case "max" -> Math.max(result, value);
                    default -> throw new IllegalArgumentException(name);
                };
            }
            return result;
        }
    }

    static class Printer implements Visitor<String> {
        public String number(int value) { return String.valueOf(value); }

        public String call(String name, List<Term> arguments) {
            StringJoiner joined = new StringJoiner(", ", name + "(", ")");
            arguments.forEach(argument -> joined.add(argument.accept(this)));
            return joined.toString();
        }
    }

    static StringBuilder write(StringBuilder out, SplittableRandom random, int depth) {
        if (depth == 0) return out.append(random.nextInt(1000));
        out.append('(').append(List.of("sum", "product", "max").get(random.nextInt(3)));
        for (int i = random.nextInt(2, 5); i > 0; i--) write(out.append(' '), random, depth - 1);
        return out.append(')');
    }

    static long run(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        long checksum = 0;
        for (int i = 0; i < 5000; i++) {
            Lexer lexer = new Lexer(write(new StringBuilder(), random, 4).toString());
            Term term = parse(lexer.next(), lexer);
            checksum = checksum * 31 + term.accept(new Evaluator()) + term.accept(new Printer()).length();
        }
        return checksum;
    }

    public static void main(String[] arguments) {
        Timer.measure(arguments, Tokens::run);
    }
}
