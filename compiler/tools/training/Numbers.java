import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;

/** Numbers to and from text, and big ones. */
final class Numbers {
    static void train(Samples samples) {
        Random random = samples.random;
        SplittableRandom other = new SplittableRandom(random.nextLong());
        for (int i = 0; i < samples.integers.size(); i++) {
            int small = samples.integers.get(i);
            long large = samples.longs.get(i);
            double real = i % 2 == 0 ? small / 100.0 : random.nextGaussian() * Math.pow(10, other.nextInt(-8, 12));
            Training.use(Integer.parseInt(Integer.toString(small)) + Long.parseLong(Long.toString(large)));
            Training.use(Long.parseUnsignedLong(Long.toHexString(large), 16) + Integer.toBinaryString(small));
            Training.use(Double.parseDouble(Double.toString(real)) + Float.parseFloat(Float.toString((float) real)));
            Training.use(Math.round(real) + Math.floorMod(large, 97) + Math.hypot(real, other.nextDouble()));
            double moderate = other.nextDouble(-4, 4);
            Training.use(Math.atan2(moderate, real) + Math.asin(moderate / 4) + Math.acos(moderate / 4));
            Training.use(Math.tanh(moderate) + Math.cbrt(real) + Math.log10(Math.abs(real)) + Math.log1p(moderate + 4));
            Training.use(BigDecimal.valueOf(real));
            Training.use(ThreadLocalRandom.current().nextInt(1, 2));
            account(BigDecimal.valueOf(small, 2), new BigDecimal(large % 100_000 + "." + (1 + i)));
        }
        for (int bits = 40; bits < 20_000; bits *= 2) {
            for (int i = 0; i < 20_000 / bits; i++) {
                calculate(new BigInteger(bits, random), new BigInteger(bits * 2 / 3, random).setBit(0));
            }
        }
    }

    private static void account(BigDecimal amount, BigDecimal rate) {
        BigDecimal total = amount.multiply(rate).setScale(2, RoundingMode.HALF_EVEN).add(amount).subtract(rate);
        Training.use(total.compareTo(amount) > 0 ? total.toString() : total.negate().toPlainString());
        Training.use(total.divide(rate, 4, RoundingMode.HALF_UP).stripTrailingZeros());
        Training.use(amount.divide(rate, MathContext.DECIMAL128).multiply(rate).add(total).doubleValue());
    }

    private static void calculate(BigInteger a, BigInteger b) {
        BigInteger product = a.multiply(b).add(a).subtract(b.shiftLeft(5)).multiply(BigInteger.valueOf(1_000_003));
        Training.use(product.divide(b).mod(b).xor(a.shiftRight(3)).compareTo(b.pow(2)));
        Training.use(new BigInteger(product.toString()).divideAndRemainder(BigInteger.TEN)[1]);
        if (a.bitLength() < 1500) {
            Training.use(a.gcd(b).add(a.modPow(b, b.add(BigInteger.TWO))));
        }
    }
}
