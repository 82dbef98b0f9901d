// Gives a proxy class that was compiled ahead the name and module that the JDK has just chosen for it.
#include "runtime/heap/Strings.h"
#include "runtime/loader/Loader.h"
#include "runtime/loader/Messages.h"
#include "runtime/loader/Mirrors.h"
#include "runtime/loader/Tracing.h"
#include "runtime/natives/Native.h"

namespace jaot {
namespace {

constinit KnownField<Object *> cachedName("java/lang/Class", "name");
constinit KnownField<Object *> cachedPackageName("java/lang/Class", "packageName");

/// The JDK builds one proxy class at a time for a list of interfaces, and nobody else can reach this one yet.
bool rename(Mirror *mirror, String *externalName) {
  Class &klass = classOf(*mirror);
  Loader &loader = *klass.loader;
  std::string name = withSlashes(toModifiedUtf8(*externalName));
  if (!klass.isHidden || findInitiatedClass(loader, name))
    return false;
  klass.name = klass.arena.makeSymbol(name);
  klass.module = &moduleOfClassName(loader, name);
  klass.isHidden = false;
  updateModuleOfMirror(klass);
  cachedName.set(*mirror, nullptr);
  cachedPackageName.set(*mirror, nullptr);
  traceLoading(klass, "__dynamic_proxy__");
  return &recordInitiatedClass(loader, klass) == &klass;
}

} // namespace

JAOT_NATIVES("java/lang/reflect/PreparedProxies", native<rename>("rename"));

} // namespace jaot
