package sun.util.cldr;

import jaot.patch.*;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.Set;
import sun.util.locale.provider.JRELocaleProviderAdapter;
import sun.util.locale.provider.LocaleDataMetaInfo;
import sun.util.locale.provider.LocaleProviderAdapter;

@Patch("sun.util.cldr.CLDRLocaleProviderAdapter")
final class CLDRLocaleProviderAdapterPatch extends JRELocaleProviderAdapter {
  @Shadow private static CLDRBaseLocaleDataMetaInfo baseMetaInfo;

  @Replace("Only a locale that java.base lacks needs the providers.")
  public CLDRLocaleProviderAdapterPatch() {}

  @Override
  @Replace("Finding and splitting a thousand tags is most of the cost of a program's first String.format.")
  protected Set<String> createLanguageTagSet(String category) {
    return new LanguageTags(baseMetaInfo);
  }
}

/** The words of each provider's string. They are split only for those who want them all. */
final class LanguageTags extends AbstractSet<String> {
  private final String base;
  private volatile String whole;
  private volatile Set<String> split;

  LanguageTags(LocaleDataMetaInfo baseInfo) {
    base = spacedTagsOf(baseInfo);
  }

  private static String spacedTagsOf(LocaleDataMetaInfo info) {
    return " " + Objects.requireNonNullElse(info.availableLanguageTags("AvailableLocales"), "") + " ";
  }

  private static String otherTags() {
    for (LocaleDataMetaInfo info : ServiceLoader.loadInstalled(LocaleDataMetaInfo.class)) {
      if (info.getType() == LocaleProviderAdapter.Type.CLDR)
        return spacedTagsOf(info);
    }
    return "";
  }

  private String whole() {
    if (whole == null)
      whole = base + otherTags();
    return whole;
  }

  @Override
  public boolean contains(Object tag) {
    Set<String> known = split;
    if (known != null)
      return known.contains(tag);
    String word = " " + tag + " ";
    return base.contains(word) || whole().contains(word);
  }

  @Override
  public Iterator<String> iterator() {
    return all().iterator();
  }

  @Override
  public boolean isEmpty() {
    return base.isBlank() && whole().isBlank();
  }

  @Override
  public int size() {
    return all().size();
  }

  private Set<String> all() {
    if (split == null)
      split = Set.of(whole().stripTrailing().substring(1).split(" +"));
    return split;
  }
}
