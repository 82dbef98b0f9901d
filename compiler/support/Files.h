// Reading and writing whole files. A failure names the file.
#pragma once

#include "compiler/support/Bytes.h"
#include "runtime/support/FunctionRef.h"

#include <string>
#include <system_error>

namespace llvm {
class raw_fd_ostream;
} // namespace llvm

namespace jaot {

/// Without dots, and with links left as they are.
std::string absolutePath(const std::string &path);

/// The bytes stay for the life of the process.
std::span<const uint8_t> mapFile(const std::string &path);

/// Takes the error from the stream, whose destructor would end the process over it.
std::error_code writeAll(llvm::raw_fd_ostream &stream, std::string_view contents);

/// Replaces the file all at once, so that a failure or a signal leaves the old one. "-" is standard output.
void writeFile(const std::string &path, std::string_view contents);
/// Likewise, from pieces that are too large to be joined first.
void writeExecutable(const std::string &path, std::span<const std::string_view> pieces);

/// As writeFile does to a regular file, but returns the failure.
std::error_code replaceFile(const std::string &path, std::string_view contents);

/// A path with these contents, for code that reads only files. It lasts as long as the process, which leaves
/// nothing behind. The file is in memory, unless there is no /proc to name it by.
std::string scratchFile(std::string_view contents = {});

enum class FolderItem : uint8_t { File, Folder };

/// Visits what lies below a folder, in name order and through links, with paths relative to it. The visitor
/// returns whether to enter a folder.
void walkFolder(const std::string &folder, FunctionRef<bool(const std::string &path, FolderItem)> visit);

} // namespace jaot
