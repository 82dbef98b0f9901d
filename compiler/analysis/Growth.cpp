#include "compiler/analysis/Growth.h"

#include "compiler/analysis/MethodTraits.h"
#include "compiler/analysis/Program.h"
#include "runtime/classfile/ClassFile.h"
#include "runtime/loader/Module.h"
#include "runtime/support/Concat.h"

#include <llvm/Support/MathExtras.h>

#include <bit>

namespace jaot {
namespace {

// In bytes of bytecode.
constexpr size_t unlimitedSize = 16 << 10;
constexpr size_t budget = 256 << 10;
constexpr size_t leastAllowance = 100;

/// A power of two, so that few edits change it.
size_t factorFor(size_t size) { return size <= unlimitedSize ? SIZE_MAX : std::bit_floor(budget / size); }

size_t sizeOf(const Method &method) { return method.bytecode() ? method.bytecode()->bytes.size() : 0; }

/// Such as "com/example".
std::string_view topPackageOf(const Class &klass) {
  std::string_view package = packageNameOf(klass.name);
  size_t slash = package.find('/');
  return package.substr(0, slash == std::string_view::npos ? slash : package.find('/', slash + 1));
}

} // namespace

Growth::Growth(std::span<const PlannedMethod> planned, const Class &mainClass)
    : mainPackages(topPackageOf(mainClass)) {
  size_t sizeNearMain = 0;
  size_t sizeOfLibraries = 0;
  for (auto [method, tier] : planned)
    if (tier == Tier::Optimized)
      (isNearMain(*method) ? sizeNearMain : sizeOfLibraries) += sizeOf(*method);
  nearMain = factorFor(sizeNearMain);
  libraries = factorFor(sizeOfLibraries);
}

bool Growth::isNearMain(const Method &method) const { return topPackageOf(*method.holder) == mainPackages; }

size_t Growth::allowanceOf(const Method &method) const {
  return std::max(llvm::SaturatingMultiply(factorOf(method), sizeOf(method)), leastAllowance);
}

bool Growth::isInBulk(const Method &method) const {
  constexpr size_t leastUsefulFactor = 8;
  return factorOf(method) < leastUsefulFactor && !traitsOf(method).hasLoop;
}

std::string Growth::describe() const { return concat(mainPackages, ' ', nearMain, ' ', libraries); }

} // namespace jaot
