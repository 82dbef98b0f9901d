#include "compiler/backend/Recipe.h"

#include "compiler/support/Bytes.h"

#include <llvm/ADT/STLExtras.h>

namespace jaot {
namespace {

template <class Self, class Visit>
bool allLists(Self &recipe, Visit visit) {
  auto &[methods, objects, words, questions, selections] = recipe.ingredients;
  return visit(methods) && visit(objects) && visit(words) && visit(questions) && visit(selections) &&
         visit(recipe.numberedMethods);
}

template <class T>
bool take(std::string_view &bytes, T *values, size_t count) {
  size_t size = bytes.copy(reinterpret_cast<char *>(values), count * sizeof(T));
  bytes.remove_prefix(size);
  return size == count * sizeof(T);
}

} // namespace

std::string Recipe::toBytes() const {
  std::string bytes(asText(bytesOf(fingerprint)));
  allLists(*this, [&](const auto &list) {
    bytes.append(asText(bytesOf(list.size()))).append(asText(bytesOfArray(list)));
    return true;
  });
  return bytes + objectKey;
}

std::optional<Recipe> Recipe::fromBytes(std::string_view bytes) {
  Recipe recipe;
  auto takeList = [&](auto &list) {
    size_t count = 0;
    if (!take(bytes, &count, 1) || count > bytes.size())
      return false;
    list.resize(count);
    return take(bytes, list.data(), count);
  };
  if (!take(bytes, &recipe.fingerprint, 1) || !allLists(recipe, takeList))
    return std::nullopt;
  recipe.objectKey = bytes;
  return recipe;
}

Ingredients WatchedVm::ingredients() const {
  Ingredients all{
      idsOf(methods.getArrayRef()), {objects.begin(), objects.end()}, {words.begin(), words.end()}};
  for (auto [bound, resolved, source, limit] : questions)
    all.questions.push_back({idOf(resolved), bound, source, limit});
  for (auto [receiver, resolved] : selections)
    all.selections.push_back({idOf(resolved), receiver});
  return all;
}

} // namespace jaot
