#include "compiler/support/Files.h"

#include "compiler/support/Diagnostics.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Signals.h>
#include <llvm/Support/raw_ostream.h>

#include <deque>
#include <sys/mman.h>

namespace fs = llvm::sys::fs;

namespace jaot {
namespace {

using Pieces = std::span<const std::string_view>;

constexpr unsigned dataPermissions = unsigned{fs::all_read} | unsigned{fs::all_write};

std::error_code writeAll(llvm::raw_fd_ostream &stream, Pieces pieces) {
  for (std::string_view piece : pieces)
    if (std::error_code error = jaot::writeAll(stream, piece))
      return error;
  return {};
}

std::error_code writeInPlace(const std::string &path, Pieces pieces) {
  std::error_code error;
  llvm::raw_fd_ostream stream(path, error);
  return error ? error : writeAll(stream, pieces);
}

std::error_code writeAndRename(const std::string &path, Pieces pieces, unsigned permissions) {
  llvm::Expected<fs::TempFile> temporary = fs::TempFile::create(path + ".tmp%%%%%%", permissions);
  if (!temporary)
    return llvm::errorToErrorCode(temporary.takeError());
  llvm::raw_fd_ostream stream(temporary->FD, /*shouldClose=*/false);
  if (std::error_code error = writeAll(stream, pieces)) {
    llvm::consumeError(temporary->discard());
    return error;
  }
  return llvm::errorToErrorCode(temporary->keep(path));
}

void writeOrFail(const std::string &path, Pieces pieces, unsigned permissions) {
  fs::file_status status;
  bool isDevice = path == "-" || (!fs::status(path, status) && !fs::is_regular_file(status));
  if (std::error_code error =
          isDevice ? writeInPlace(path, pieces) : writeAndRename(path, pieces, permissions))
    fail("cannot write ", path, ": ", error.message());
}

int openTemporaryFile(std::string &path) {
  static std::deque<llvm::FileRemover> removers;
  llvm::SmallString<128> made;
  int descriptor = -1;
  if (std::error_code error = fs::createTemporaryFile("jaot", "", descriptor, made))
    fail("cannot make a temporary file: ", error.message(), note,
         "mount /proc, or set TMPDIR to a writable folder");
  path = made.str();
  removers.emplace_back(path);
  llvm::sys::RemoveFileOnSignal(path);
  return descriptor;
}

struct FolderWalk {
  const std::string &root;
  FunctionRef<bool(const std::string &, FolderItem)> visit;
  std::vector<fs::UniqueID> ancestors; // A link may lead back to one of them.

  void enter(const std::string &prefix, fs::UniqueID folder) {
    std::vector<std::string> names;
    std::error_code error;
    for (fs::directory_iterator item(concat(root, '/', prefix), error), end; !error && item != end;
         item.increment(error))
      names.emplace_back(llvm::sys::path::filename(item->path()));
    if (error)
      warn("cannot list ", root, '/', prefix, ": ", error.message());
    llvm::sort(names);

    ancestors.push_back(folder);
    for (const std::string &name : names) {
      std::string path = prefix + name;
      fs::file_status status;
      if (fs::status(concat(root, '/', path), status))
        continue;
      if (fs::is_regular_file(status))
        visit(path, FolderItem::File);
      else if (fs::is_directory(status) && !llvm::is_contained(ancestors, status.getUniqueID()) &&
               visit(path, FolderItem::Folder))
        enter(path + '/', status.getUniqueID());
    }
    ancestors.pop_back();
  }
};

} // namespace

std::string absolutePath(const std::string &path) {
  llvm::SmallString<128> absolute(path);
  if (std::error_code error = fs::make_absolute(absolute))
    fail("cannot find ", path, ": ", error.message());
  llvm::sys::path::remove_dots(absolute, /*remove_dot_dot=*/true);
  return std::string(absolute);
}

std::span<const uint8_t> mapFile(const std::string &path) {
  static auto &kept = *new std::vector<std::unique_ptr<llvm::MemoryBuffer>>;
  auto buffer = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!buffer)
    fail("cannot read ", path, ": ", buffer.getError().message());
  return asBytes(kept.emplace_back(std::move(*buffer))->getBuffer());
}

std::error_code writeAll(llvm::raw_fd_ostream &stream, std::string_view contents) {
  stream << contents;
  stream.flush();
  std::error_code error = stream.error();
  stream.clear_error();
  return error;
}

std::error_code replaceFile(const std::string &path, std::string_view contents) {
  return writeAndRename(path, {&contents, 1}, dataPermissions);
}

void writeFile(const std::string &path, std::string_view contents) {
  writeOrFail(path, {&contents, 1}, dataPermissions);
}

void writeExecutable(const std::string &path, Pieces pieces) { writeOrFail(path, pieces, fs::all_all); }

std::string scratchFile(std::string_view contents) {
  int descriptor = fs::exists("/proc/self/fd") ? memfd_create("jaot", MFD_CLOEXEC) : -1;
  std::string path = concat("/proc/self/fd/", descriptor);
  if (descriptor < 0)
    descriptor = openTemporaryFile(path);
  llvm::raw_fd_ostream stream(descriptor, /*shouldClose=*/false);
  if (std::error_code error = writeAll(stream, contents))
    fail("cannot write a temporary file: ", error.message());
  return path;
}

void walkFolder(const std::string &folder, FunctionRef<bool(const std::string &, FolderItem)> visit) {
  fs::UniqueID id;
  if (std::error_code error = fs::getUniqueID(folder, id))
    fail("cannot read ", folder, ": ", error.message());
  FolderWalk{folder, visit}.enter("", id);
}

} // namespace jaot
