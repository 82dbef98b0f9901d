// Image filters over flat arrays behind accessors: bytes, floats, histograms and reductions.
import java.util.SplittableRandom;

public class Pixels {
    static class Image {
        final int width, height;
        final byte[] data;

        Image(int width, int height) {
            this.width = width;
            this.height = height;
            data = new byte[width * height];
        }

        int get(int x, int y) { return data[y * width + x] & 0xFF; }
        void set(int x, int y, int value) { data[y * width + x] = (byte) Math.max(0, Math.min(255, value)); }
    }

    static Image convolve(Image source, int[][] kernel) {
        Image result = new Image(source.width, source.height);
        for (int y = 1; y < source.height - 1; y++) {
            for (int x = 1; x < source.width - 1; x++) {
                int sum = 0;
                for (int dy = -1; dy <= 1; dy++) {
                    for (int dx = -1; dx <= 1; dx++) sum += kernel[dy + 1][dx + 1] * source.get(x + dx, y + dy);
                }
                result.set(x, y, sum / 16);
            }
        }
        return result;
    }

    static void blend(Image target, Image other, int alpha) {
        for (int y = 0; y < target.height; y++) {
            for (int x = 0; x < target.width; x++) target.set(x, y, (target.get(x, y) * alpha + other.get(x, y) * (256 - alpha)) >> 8);
        }
    }

    static long measure(Image image) {
        int[] histogram = new int[256];
        float[] scaled = new float[image.data.length];
        long sum = 0;
        for (byte pixel : image.data) histogram[pixel & 0xFF]++;
        for (int i = 0; i < scaled.length; i++) scaled[i] = (image.data[i] & 0xFF) * 0.37f + 1;
        for (float value : scaled) sum += (int) value;
        return sum + histogram[128];
    }

    static long run(long seed) {
        Image image = new Image(640, 480);
        new SplittableRandom(seed).nextBytes(image.data);
        long checksum = 0;
        for (int round = 0; round < 25; round++) {
            blend(image, convolve(image, new int[][] {{1, 2, 1}, {2, 4, 2}, {1, 2, round % 2}}), 100 + round);
            checksum = checksum * 31 + measure(image);
        }
        return checksum;
    }

    public static void main(String[] arguments) {
        Timer.measure(arguments, Pixels::run);
    }
}
