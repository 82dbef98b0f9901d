import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Copies a zip file with its entries stored as they are. Many similar entries compress far better as one file. */
public class UncompressZip {
    public static void main(String[] arguments) throws IOException {
        try (var input = new ZipFile(arguments[0]);
             var output = new ZipOutputStream(new BufferedOutputStream(new FileOutputStream(arguments[1])))) {
            for (ZipEntry original : Collections.list(input.entries())) {
                var entry = new ZipEntry(original);
                entry.setMethod(ZipEntry.STORED);
                entry.setCompressedSize(entry.getSize());
                output.putNextEntry(entry);
                input.getInputStream(original).transferTo(output);
            }
        }
    }
}
