package java.time.zone;

import jaot.patch.Patch;
import jaot.patch.Replace;
import jaot.patch.Shadow;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import sun.util.calendar.ZoneInfoFile;
import sun.util.calendar.ZoneInfoFilePatch;

@Patch("java.time.zone.TzdbZoneRulesProvider")
abstract class TzdbZoneRulesProviderPatch extends ZoneRulesProvider {
  private static final int ROOM_FOR_EVERY_REGION = 700;

  @Shadow private List<String> regionIds;
  @Shadow private String versionId;
  @Shadow private final Map<String, Object> regionToRules;

  @Replace("java.util.TimeZone reads the same file, and may have done so at build time.")
  public TzdbZoneRulesProviderPatch() {
    regionToRules = new ConcurrentHashMap<>(ROOM_FOR_EVERY_REGION);
    regionIds = ZoneInfoFilePatch.shareRules(regionToRules);
    versionId = ZoneInfoFile.getVersion();
  }
}
