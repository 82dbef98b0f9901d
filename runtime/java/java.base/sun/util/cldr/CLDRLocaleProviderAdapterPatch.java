package sun.util.cldr;

import jaot.patch.*;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Set;

@Patch("sun.util.cldr.CLDRLocaleProviderAdapter")
final class CLDRLocaleProviderAdapterPatch {
  @Intercept(use = "java.lang.String.split", in = "createLanguageTagSet",
      reason = "Splitting a thousand tags is most of the cost of a program's first String.format.")
  private static String[] keepWhole(String tags, String separator) {
    return new String[] {tags};
  }

  @Intercept(use = "java.util.Set.of", in = "createLanguageTagSet", reason = "As above.")
  private static Set<String> tagSet(Object[] whole) {
    return new LanguageTags((String) whole[0]);
  }
}

/** The words of a string, which is split only for those who want them all. */
final class LanguageTags extends AbstractSet<String> {
  private final String spaced;
  private volatile Set<String> split;

  LanguageTags(String tags) {
    spaced = " " + tags + " ";
  }

  @Override
  public boolean contains(Object tag) {
    Set<String> known = split;
    return known != null ? known.contains(tag) : spaced.contains(" " + tag + " ");
  }

  @Override
  public Iterator<String> iterator() {
    return all().iterator();
  }

  @Override
  public int size() {
    return all().size();
  }

  private Set<String> all() {
    if (split == null)
      split = Set.of(spaced.stripTrailing().substring(1).split(" +"));
    return split;
  }
}
