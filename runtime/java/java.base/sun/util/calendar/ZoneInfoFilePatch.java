package sun.util.calendar;

import jaot.patch.Intercept;
import jaot.patch.Patch;
import jaot.patch.Replace;
import jaot.patch.Shadow;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;

@Patch("sun.util.calendar.ZoneInfoFile")
public final class ZoneInfoFilePatch {
  @Shadow private static byte[][] ruleArray;
  @Shadow private static String[] regions;
  @Shadow private static int[] indices;

  @Shadow private static native void load(DataInputStream database) throws IOException;

  @Replace("With no file to open, the class can be initialized ahead.")
  private static void loadTZDB() {
    try {
      load(new DataInputStream(new ByteArrayInputStream(readDatabase())));
    } catch (IOException damaged) {
      throw new Error(damaged);
    }
  }

  private static native byte[] readDatabase() throws IOException;

  @Intercept(use = "java.lang.System.currentTimeMillis", in = "<clinit>", reason = "The time is that of the run.")
  private static long noTime() {
    return 0;
  }

  @Intercept(use = "sun.util.calendar.ZoneInfoFile.CURRT", reason = "As above.")
  private static long currentSecond() {
    return System.currentTimeMillis() / 1000;
  }

  /** Adds each region's serialized rules, and returns the regions. */
  public static List<String> shareRules(Map<String, Object> rules) {
    for (int index = 0; index < regions.length; index++)
      rules.put(regions[index], ruleArray[indices[index]]);
    return List.of(regions);
  }
}
