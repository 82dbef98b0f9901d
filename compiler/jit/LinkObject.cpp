// Each object is one method, refers to no other object and is freed on its own. So JITLink is driven
// directly, and there is no ExecutionSession with its symbol tables.
#include "compiler/jit/LinkObject.h"

#include "compiler/jit/RuntimeSymbols.h"

#include <llvm/ExecutionEngine/JITLink/ELF_x86_64.h>

using namespace llvm::jitlink;

namespace jaot::jit {
namespace {

using llvm::orc::ExecutorAddr;
using llvm::orc::MemProt;

/// Code, constants and tables share one block. Nothing in it is ever written.
class BlockAllocator final : public JITLinkMemoryManager {
public:
  explicit BlockAllocator(CodeBlock &block) : block(block) {}

  void allocate(const JITLinkDylib *, LinkGraph &graph, OnAllocatedFunction done) override {
    BasicLayout layout(graph);
    size_t size = 0;
    llvm::SmallVector<std::pair<BasicLayout::Segment *, size_t>> offsets;
    for (auto &[group, segment] : llvm::reverse(layout.segments())) {
      if ((llvm::to_underlying(group.getMemProt()) & llvm::to_underlying(MemProt::Write)) ||
          segment.Alignment.value() > codeAlignment)
        return done(llvm::createStringError("the object has a section that code memory cannot hold"));
      offsets.emplace_back(&segment, llvm::alignTo(size, segment.Alignment));
      size = offsets.back().second + segment.ContentSize + segment.ZeroFillSize;
    }
    block = allocateCode(size);
    if (block.size == 0)
      return done(llvm::createStringError("code memory is full"));

    auto draft = std::make_unique<Draft>(block);
    for (auto [segment, offset] : offsets) {
      segment->Addr = ExecutorAddr(block.address + offset);
      segment->WorkingMem = draft->bytes.data() + offset;
    }
    if (llvm::Error error = layout.apply())
      return done(std::move(error));
    done(std::move(draft));
  }

  // The block is the compilation's to free.
  void deallocate(std::vector<FinalizedAlloc> allocations, OnDeallocatedFunction done) override {
    for (FinalizedAlloc &allocation : allocations)
      allocation.release();
    done(llvm::Error::success());
  }

private:
  struct Draft final : InFlightAlloc {
    explicit Draft(CodeBlock block) : address(block.address), bytes(block.size) {}

    void abandon(OnAbandonedFunction done) override { done(llvm::Error::success()); }
    void finalize(OnFinalizedFunction done) override {
      if (!writeCode(address, bytes))
        return done(llvm::errorCodeToError(llvm::errnoAsErrorCode()));
      done(FinalizedAlloc(ExecutorAddr(address)));
    }

    uintptr_t address;
    std::vector<char> bytes;
  };

  CodeBlock &block;
};

class Link final : public JITLinkContext {
public:
  Link(llvm::StringRef entryName, const llvm::StringMap<CodeAddress> &methods, Compilation &compilation,
       std::string &failure)
      : JITLinkContext(nullptr), entryName(entryName), methods(methods), compilation(compilation),
        allocator(compilation.block), failure(failure) {}

  JITLinkMemoryManager &getMemoryManager() override { return allocator; }
  void notifyFailed(llvm::Error error) override { failure = llvm::toString(std::move(error)); }
  void notifyFinalized(JITLinkMemoryManager::FinalizedAlloc allocation) override { allocation.release(); }

  // No symbol leads to the table of functions.
  LinkGraphPassFunction getMarkLivePass(const llvm::Triple &) const override {
    return [](LinkGraph &graph) {
      if (Section *table = graph.findSectionByName(tableSection))
        for (Block *block : table->blocks())
          graph.addAnonymousSymbol(*block, 0, block->getSize(), false, true);
      return markAllSymbolsLive(graph);
    };
  }

  void lookup(const LookupMap &symbols, std::unique_ptr<JITLinkAsyncLookupContinuation> next) override {
    AsyncLookupResult found;
    for (const auto &[name, flags] : symbols) {
      uintptr_t address = methods.lookup(*name) ?: findRuntimeSymbol(*name);
      if (!address)
        return next->run(llvm::createStringError("the runtime has no symbol " + *name));
      found[name] = {ExecutorAddr(address), llvm::JITSymbolFlags::Exported};
    }
    next->run(std::move(found));
  }

  llvm::Error notifyResolved(LinkGraph &graph) override {
    compilation.entry = static_cast<CodeAddress>(
        graph.findDefinedSymbolByName(graph.intern(entryName))->getAddress().getValue());
    if (Section *table = graph.findSectionByName(tableSection)) {
      SectionRange range(*table);
      compilation.functions = {range.getStart().toPtr<const FunctionEntry *>(),
                               range.getSize() / sizeof(FunctionEntry)};
    }
    return llvm::Error::success();
  }

private:
  static constexpr const char *tableSection = "jaot_functions"; // A method that calls nothing has none.

  llvm::StringRef entryName;
  const llvm::StringMap<CodeAddress> &methods;
  Compilation &compilation;
  BlockAllocator allocator;
  std::string &failure;
};

} // namespace

llvm::Error linkObject(llvm::StringRef object, llvm::StringRef entryName,
                       const llvm::StringMap<CodeAddress> &methods, Compilation &compilation) {
  auto names = std::make_shared<llvm::orc::SymbolStringPool>(); // It must outlast the graph.
  auto graph = createLinkGraphFromELFObject_x86_64({object, entryName}, names);
  if (!graph)
    return graph.takeError();
  // Every step answers at once, so the link is done when this returns.
  std::string failure;
  link_ELF_x86_64(std::move(*graph), std::make_unique<Link>(entryName, methods, compilation, failure));
  return failure.empty() ? llvm::Error::success() : llvm::createStringError(failure);
}

} // namespace jaot::jit
