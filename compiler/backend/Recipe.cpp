#include "compiler/backend/Recipe.h"

#include "compiler/support/Bytes.h"
#include "runtime/support/Concat.h"

namespace jaot {
namespace {

struct Header {
  Fingerprints::Hash fingerprint;
  size_t methodCount;
  size_t objectCount;
  size_t wordCount;
  size_t questionCount;
};

template <class T>
bool take(std::string_view &bytes, size_t count, std::vector<T> &values) {
  if (count > bytes.size() / sizeof(T))
    return false;
  values.resize(count);
  bytes.remove_prefix(bytes.copy(reinterpret_cast<char *>(values.data()), count * sizeof(T)));
  return true;
}

} // namespace

std::string Recipe::toBytes() const {
  auto &[methods, objects, words, questions] = ingredients;
  Header header{fingerprint, methods.size(), objects.size(), words.size(), questions.size()};
  return concat(asText(bytesOf(header)), asText(bytesOfArray(methods)), asText(bytesOfArray(objects)),
                asText(bytesOfArray(words)), asText(bytesOfArray(questions)), objectKey);
}

std::optional<Recipe> Recipe::fromBytes(std::string_view bytes) {
  std::vector<Header> header;
  Ingredients parts;
  if (!take(bytes, 1, header) || !take(bytes, header[0].methodCount, parts.methods) ||
      !take(bytes, header[0].objectCount, parts.objects) || !take(bytes, header[0].wordCount, parts.words) ||
      !take(bytes, header[0].questionCount, parts.questions))
    return std::nullopt;
  return Recipe{std::string(bytes), header[0].fingerprint, std::move(parts)};
}

} // namespace jaot
