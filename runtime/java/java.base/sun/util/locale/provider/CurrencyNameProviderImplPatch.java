package sun.util.locale.provider;

import jaot.patch.Patch;
import jaot.patch.Shadow;
import java.util.Locale;
import java.util.Set;
import java.util.spi.CurrencyNameProvider;

@Patch("sun.util.locale.provider.CurrencyNameProviderImpl")
abstract class CurrencyNameProviderImplPatch extends CurrencyNameProvider {
  @Shadow private Set<String> langtags;

  /** The inherited method makes a Locale of each of a thousand tags. */
  @Override
  public boolean isSupportedLocale(Locale locale) {
    String tag = locale.toLanguageTag();
    return langtags.contains(tag) && Locale.forLanguageTag(tag).equals(locale) || super.isSupportedLocale(locale);
  }
}
