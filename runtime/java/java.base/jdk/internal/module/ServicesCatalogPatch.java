package jdk.internal.module;

import jaot.patch.*;
import java.lang.module.ModuleDescriptor;
import java.util.List;
import jdk.internal.module.ServicesCatalog.ServiceProvider;

@Patch("jdk.internal.module.ServicesCatalog")
public final class ServicesCatalogPatch {
  public static void unregister(ServicesCatalog catalog, Module module) {
    for (ModuleDescriptor.Provides provided : module.getDescriptor().provides()) {
      List<ServiceProvider> providers = catalog.findServices(provided.service());
      for (int index = providers.size() - 1; index >= 0; index--) {
        if (providers.get(index).module() == module)
          providers.remove(index);
      }
    }
  }
}
