// Writes the table of runtime/stack/CodeTable.h as the machine code goes by. It takes the place of DWARF's
// unwind tables, exception tables and line tables.
#pragma once

#include <memory>

namespace llvm {
class AsmPrinter;
class AsmPrinterHandler;
} // namespace llvm

namespace jaot::ir {

std::unique_ptr<llvm::AsmPrinterHandler> makeCodeTableWriter(llvm::AsmPrinter &printer);

} // namespace jaot::ir
