// A linked ELF executable, whose last sections can be given other contents.
#pragma once

#include <llvm/BinaryFormat/ELF.h>

#include <deque>
#include <map>
#include <string>
#include <vector>

namespace jaot {

template <class T>
std::vector<T> arrayOf(std::string_view bytes) {
  std::vector<T> values(bytes.size() / sizeof(T));
  bytes.copy(reinterpret_cast<char *>(values.data()), values.size() * sizeof(T));
  return values;
}

class Executable {
public:
  explicit Executable(std::string_view linked);

  llvm::ELF::Elf64_Shdr &headerOf(std::string_view section);
  /// As the linker wrote them.
  std::string_view contentsOf(std::string_view section);
  /// For a section that is not loaded, or that lies in the last segment with contents, where those after it
  /// then move.
  void replace(std::string_view section, std::string contents);
  /// Likewise, with contents that outlive this object.
  void replaceWithView(std::string_view section, std::string_view contents);

  /// The file's bytes, in pieces that last as long as this object. Nothing can be replaced afterwards.
  std::vector<std::string_view> layOut();

private:
  std::string_view contentsOf(const llvm::ELF::Elf64_Shdr &section) const;

  std::string_view linked;
  llvm::ELF::Elf64_Ehdr header;
  std::vector<llvm::ELF::Elf64_Shdr> sections;
  std::map<const llvm::ELF::Elf64_Shdr *, std::string_view> replacements;
  std::deque<std::string> owned;
};

} // namespace jaot
