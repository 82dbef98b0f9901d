#include "compiler/image/Executable.h"

#include "compiler/support/Bytes.h"
#include "compiler/support/Failure.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

using namespace llvm::ELF;

namespace jaot {

Executable::Executable(std::string_view linked)
    : linked(linked), header(arrayOf<Elf64_Ehdr>(linked.substr(0, sizeof header))[0]),
      sections(arrayOf<Elf64_Shdr>(linked.substr(header.e_shoff, header.e_shnum * sizeof(Elf64_Shdr)))) {}

Elf64_Shdr &Executable::headerOf(std::string_view section) {
  const char *names = contentsOf(sections[header.e_shstrndx]).data();
  auto found =
      llvm::find_if(sections, [&](const Elf64_Shdr &each) { return names + each.sh_name == section; });
  if (found == sections.end())
    fail("the linker left out the section ", section);
  return *found;
}

std::string_view Executable::contentsOf(const Elf64_Shdr &section) const {
  return linked.substr(section.sh_offset, section.sh_size);
}

std::string_view Executable::contentsOf(std::string_view section) { return contentsOf(headerOf(section)); }

void Executable::replace(std::string_view section, std::string contents) {
  replaceWithView(section, owned.emplace_back(std::move(contents)));
}

void Executable::replaceWithView(std::string_view section, std::string_view contents) {
  replacements[&headerOf(section)] = contents;
}

// The linker lays sections out in the order of their headers, with those that are not loaded last.
std::vector<std::string_view> Executable::layOut() {
  auto segments = arrayOf<Elf64_Phdr>(linked.substr(header.e_phoff, header.e_phnum * sizeof(Elf64_Phdr)));
  Elf64_Phdr &last = *llvm::find_if(llvm::reverse(segments),
                                    [](auto &each) { return each.p_type == PT_LOAD && each.p_filesz > 0; });

  std::string &start = owned.emplace_back(linked.substr(0, header.e_phoff + bytesOfArray(segments).size()));
  std::vector<std::string_view> pieces{start, linked.substr(start.size(), last.p_offset - start.size())};
  size_t size = last.p_offset;
  auto append = [&](std::string_view contents, uint64_t alignment) {
    size_t offset = llvm::alignTo(size, std::max<uint64_t>(alignment, 1));
    llvm::append_values(pieces, owned.emplace_back(offset - size, '\0'), contents);
    size = offset + contents.size();
    return offset;
  };
  for (Elf64_Shdr &section : sections) {
    auto replaced = replacements.find(&section);
    if (replaced == replacements.end() &&
        (section.sh_offset < last.p_offset || section.sh_type == SHT_NOBITS))
      continue;
    std::string_view contents = replaced == replacements.end() ? contentsOf(section) : replaced->second;
    section.sh_offset = append(contents, section.sh_addralign);
    section.sh_size = contents.size();
    if (section.sh_flags & SHF_ALLOC) {
      section.sh_type = SHT_PROGBITS;
      section.sh_addr = last.p_vaddr + (section.sh_offset - last.p_offset);
      last.p_filesz = last.p_memsz = size - last.p_offset;
    }
  }
  header.e_shoff = append(asText(bytesOfArray(sections)), alignof(Elf64_Shdr));
  asText(bytesOf(header)).copy(start.data(), sizeof header);
  asText(bytesOfArray(segments)).copy(start.data() + header.e_phoff, std::string_view::npos);
  return pieces;
}

} // namespace jaot
