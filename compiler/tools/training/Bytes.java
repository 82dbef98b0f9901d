import java.io.*;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Files, streams, buffers, serialization and cryptography. */
final class Bytes {
    static void train(Samples samples, Path folder) throws Exception {
        Path file = folder.resolve("scratch");
        for (int i = 0; i < 4; i++) {
            writeAndReadText(samples.lines, file);
        }
        writeAndReadData(samples.items, file);
        Files.delete(file);
        for (ByteBuffer buffer : List.of(ByteBuffer.allocate(256), ByteBuffer.allocateDirect(256),
                ByteBuffer.wrap(new byte[256]).order(ByteOrder.LITTLE_ENDIAN))) {
            samples.items.forEach(item -> pack(item, buffer));
        }
        try (Arena arena = Arena.ofConfined()) {
            for (MemorySegment segment : List.of(arena.allocate(40_000, 8), arena.allocate(20_000, 8),
                    MemorySegment.ofArray(new long[500]))) {
                fill(segment);
            }
        }
        serialize(samples);
        for (int i = 0; i < 200; i++) {
            protect(samples.bytes(samples.random.nextInt(4 << i % 11)), samples.bytes(16));
        }
    }

    private static void writeAndReadText(List<String> lines, Path file) throws IOException {
        try (PrintStream out = new PrintStream(new BufferedOutputStream(new FileOutputStream(file.toFile())))) {
            lines.forEach(out::println);
        }
        try (BufferedReader in = new BufferedReader(new FileReader(file.toFile(), StandardCharsets.UTF_8))) {
            for (int c = in.read(); c >= 0; c = in.read()) {
                Training.use(c == ' ' ? in.readLine() : null);
            }
        }
        try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(file))) {
            for (String line : lines) {
                out.append(line).append('\t').println(line.length());
            }
        }
        Training.use(Files.readAllLines(file).size() + Files.readString(file).lines().count() + Files.size(file));
        for (String line : lines) {
            Training.use(file.resolve(Integer.toString(line.length())).normalize().getParent().toString());
            Training.use(StandardCharsets.UTF_8.decode(StandardCharsets.UTF_8.encode(line)).toString());
        }
    }

    private static void writeAndReadData(List<Samples.Item> items, Path file) throws IOException {
        ByteArrayOutputStream memory = new ByteArrayOutputStream();
        for (OutputStream sink : List.of(memory, new BufferedOutputStream(new GZIPOutputStream(Files.newOutputStream(file))))) {
            try (DataOutputStream out = new DataOutputStream(sink)) {
                for (Samples.Item item : items) {
                    out.writeByte(item.id());
                    out.writeInt(item.id());
                    out.writeDouble(item.price());
                    out.writeUTF(item.name());
                }
            }
        }
        for (InputStream source : List.of(new ByteArrayInputStream(memory.toByteArray()),
                new BufferedInputStream(new GZIPInputStream(Files.newInputStream(file))))) {
            try (DataInputStream in = new DataInputStream(source)) {
                while (in.read() >= 0) {
                    Training.use(in.readInt() + in.readDouble() + in.readUTF());
                }
            }
        }
        try (FileChannel channel = FileChannel.open(file)) {
            for (ByteBuffer buffer = ByteBuffer.allocate(64); channel.read(buffer) > 0; buffer.clear()) {
                Training.use(buffer.flip());
            }
        }
    }

    private static void pack(Samples.Item item, ByteBuffer buffer) {
        byte[] name = item.name().getBytes(StandardCharsets.UTF_8);
        buffer.clear().put((byte) 1).putShort((short) 2).putInt(item.id()).putLong(3).putDouble(item.price()).put(name);
        buffer.flip();
        Training.use(buffer.get() + buffer.getShort() + buffer.getInt() + buffer.getLong() + buffer.getDouble());
        Training.use(buffer.slice().get(name).remaining());
    }

    private static void fill(MemorySegment segment) {
        for (long index = 0; index < segment.byteSize() / 8; index++) {
            segment.setAtIndex(ValueLayout.JAVA_LONG, index, index);
            segment.set(ValueLayout.JAVA_INT, 4 * index, segment.get(ValueLayout.JAVA_BYTE, index));
            Training.use(segment.asSlice(8 * index).getAtIndex(ValueLayout.JAVA_DOUBLE, 0));
        }
    }

    private static void serialize(Samples samples) throws Exception {
        ByteArrayOutputStream memory = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(memory)) {
            out.writeObject(new ArrayList<>(List.of(samples.words, samples.integers)));
        }
        Training.use(new ObjectInputStream(new ByteArrayInputStream(memory.toByteArray())).readObject());
    }

    private static void protect(byte[] message, byte[] key) throws Exception {
        for (String algorithm : List.of("SHA-256", "SHA-1", "SHA-512", "MD5")) {
            Training.use(HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(message)));
        }
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(key, "HmacSHA256"));
        Training.use(Base64.getDecoder().decode(Base64.getEncoder().encodeToString(mac.doFinal(message))).length);
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        for (int mode : new int[] {Cipher.ENCRYPT_MODE, Cipher.DECRYPT_MODE}) {
            cipher.init(mode, new SecretKeySpec(key, "AES"), new GCMParameterSpec(128, key, 0, 12));
            message = cipher.doFinal(message);
        }
    }
}
