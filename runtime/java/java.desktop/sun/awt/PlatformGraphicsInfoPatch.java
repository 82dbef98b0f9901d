package sun.awt;

import jaot.patch.*;

@Patch("sun.awt.PlatformGraphicsInfo")
final class PlatformGraphicsInfoPatch {
  @Replace("An executable has no window toolkit, whatever DISPLAY says, and programs can test for that.")
  public static boolean getDefaultHeadlessProperty() {
    return true;
  }

  @Replace("As above.")
  public static String getDefaultHeadlessMessage() {
    return "a jaot executable cannot open windows";
  }
}
