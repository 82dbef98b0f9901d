// A Fourier transform on small objects, option prices with exp and log, and modular arithmetic.
import java.util.Random;

public class Signals {
    record Complex(double re, double im) {
        Complex plus(Complex other) { return new Complex(re + other.re, im + other.im); }
        Complex minus(Complex other) { return new Complex(re - other.re, im - other.im); }
        Complex times(Complex other) { return new Complex(re * other.re - im * other.im, re * other.im + im * other.re); }
    }

    static Complex[] transform(Complex[] input, int start, int stride) {
        int n = input.length / stride;
        if (n == 1) return new Complex[] {input[start]};
        Complex[] even = transform(input, start, 2 * stride), odd = transform(input, start + stride, 2 * stride);
        Complex[] output = new Complex[n];
        for (int k = 0; k < n / 2; k++) {
            double angle = -2 * Math.PI * k / n;
            Complex turned = new Complex(Math.cos(angle), Math.sin(angle)).times(odd[k]);
            output[k] = even[k].plus(turned);
            output[k + n / 2] = even[k].minus(turned);
        }
        return output;
    }

    static long power(long base, long exponent, long modulus) {
        long result = 1;
        for (; exponent > 0; exponent >>= 1, base = base * base % modulus) {
            if ((exponent & 1) == 1) result = result * base % modulus;
        }
        return result;
    }

    static long run(long seed) {
        Random random = new Random(seed);
        Complex[] signal = new Complex[4096];
        double sum = 0;
        for (int round = 0; round < 40; round++) {
            for (int i = 0; i < signal.length; i++) signal[i] = new Complex(random.nextDouble(), 0);
            sum += transform(signal, 0, 1)[round].re();
        }
        for (int path = 0; path < 500_000; path++) {
            double price = 100 * Math.exp(0.03 + 0.2 * random.nextGaussian());
            sum += Math.max(price - 105, 0) * Math.pow(0.97, Math.log(price));
        }
        long checksum = Math.round(sum);
        for (int base = 2; base < 100_000; base++) checksum += power(base, 1_000_000_005, 1_000_000_007);
        return checksum;
    }

    public static void main(String[] arguments) {
        Timer.measure(arguments, Signals::run);
    }
}
