#include "compiler/frontend/Unit.h"

#include "compiler/backend/Compile.h"
#include "runtime/classfile/ClassFile.h"
#include "runtime/classfile/Descriptors.h"
#include "runtime/profile/RecordedClasses.h"
#include "runtime/support/Concat.h"

#include <llvm/IR/MDBuilder.h>
#include <llvm/Support/ModRef.h>

namespace jaot {

std::string symbolOf(const Method &method) {
  std::string symbol = concat(method.holder->name, '.', method.name, method.descriptor);
  if (isStandIn(*method.holder->loader)) // Its name need not be unique.
    symbol += concat(' ', reinterpret_cast<uintptr_t>(method.holder.get()));
  // '.' cannot occur in a name, so it is free to stand for '/'. ELF reads '@' as the start of a version.
  std::ranges::replace(symbol, '/', '.');
  for (size_t at = symbol.find('@'); at != std::string::npos; at = symbol.find('@', at))
    symbol.replace(at, 1, "/at/");
  return symbol.starts_with("llvm.") ? '/' + symbol : symbol; // LLVM keeps that prefix for its intrinsics.
}

} // namespace jaot

namespace jaot::ir {
namespace {

enum class Effects : uint8_t { Pure, Allocates, Orders, Throws, Anything };
enum class Keeps : uint8_t { Integers, All };

void describeEffects(Function &function, Effects effects) {
  if (effects == Effects::Pure || effects == Effects::Orders) {
    function.setDoesNotThrow();
    function.setWillReturn();
  }
  switch (effects) {
  case Effects::Pure: function.setDoesNotAccessMemory(); break;
  case Effects::Orders:
    function.setMemoryEffects(MemoryEffects::argMemOnly(ModRefInfo::Ref) |
                              MemoryEffects::inaccessibleMemOnly());
    break;
  case Effects::Throws: function.setOnlyAccessesInaccessibleMemory(); break;
  case Effects::Allocates:
    function.setOnlyAccessesInaccessibleMemory();
    function.addRetAttr(Attribute::NoAlias);
    function.addFnAttr(
        Attribute::getWithAllocKind(function.getContext(), AllocFnKind::Alloc | AllocFnKind::Zeroed));
    function.addFnAttr("alloc-family", "java");
    break;
  case Effects::Anything: return;
  }
  for (Argument &argument : function.args())
    if (isReference(&argument))
      argument.addAttr(Attribute::getWithCaptureInfo(function.getContext(), CaptureInfo::none()));
}

/// The one number of a subprogram that DWARF leaves out, unless it is marked virtual.
Method *methodOf(const DISubprogram &scope) {
  return NumberingContext::of(scope.getContext()).methods()[scope.getVirtualIndex()];
}

ConstantInt *addressIn(LLVMContext &context, const void *metadata) {
  return ConstantInt::get(llvm::Type::getInt32Ty(context), reinterpret_cast<uintptr_t>(metadata));
}

int lineOf(const Method &method, uint32_t bytecodeIndex, bool hasLines) {
  const Code *code = hasLines ? method.bytecode() : nullptr;
  return code ? std::max(1, code->lineAt(method.holder->file().pool, bytecodeIndex)) : 1;
}

} // namespace

Unit::Unit(StringRef name, const DataLayout &targetLayout, bool debugInfo, Vm &vm)
    : vm(vm), module(name, context), referenceType(PointerType::get(context, referenceSpace)),
      narrowType(PointerType::get(context, narrowSpace)), pointerType(PointerType::get(context, 0)),
      debugBuilder(module), hasLines(debugInfo), aliasRoot(MDBuilder(context).createTBAARoot("java")),
      heapAliasType(MDBuilder(context).createTBAAScalarTypeNode("heap", aliasRoot)) {
  module.setDataLayout(
      concat(targetLayout.getStringRepresentation(), "-ni:", referenceSpace, ':', narrowSpace));
  module.addModuleFlag(llvm::Module::Warning, "Debug Info Version", DEBUG_METADATA_VERSION);
  debugBuilder.createCompileUnit(dwarf::DW_LANG_C, debugBuilder.createFile(name, ""), "jaot", true, "", 0, "",
                                 debugInfo ? DICompileUnit::FullDebug : DICompileUnit::NoDebug);
  auto *region = ArrayType::get(llvm::Type::getInt8Ty(context), layout::heapEnd - layout::snapshotHeap);
  heap = new GlobalVariable(module, region, false, GlobalValue::ExternalLinkage, nullptr, "snapshot", nullptr,
                            GlobalValue::NotThreadLocal, referenceSpace);
  heap->setAlignment(Align(layout::objectAlignment));
}

llvm::Type *Unit::valueType(Type type) {
  if (type == Type::Reference)
    return referenceType;
  return type != Type::Void && sizeShiftOf(type) < 2 ? llvm::Type::getInt32Ty(context) : storageType(type);
}

llvm::Type *Unit::storageType(Type type) {
  switch (type) {
  case Type::Void: return llvm::Type::getVoidTy(context);
  case Type::Float: return llvm::Type::getFloatTy(context);
  case Type::Double: return llvm::Type::getDoubleTy(context);
  case Type::Reference: return narrowType;
  default: return llvm::Type::getIntNTy(context, 8U << sizeShiftOf(type));
  }
}

FunctionType *Unit::functionType(std::string_view shape) {
  auto typeOf = [&](char character) {
    return character == 'P' ? pointerType
                            : valueType(character == '!' ? Type::Void : static_cast<Type>(character));
  };
  SmallVector<llvm::Type *> parameters;
  for (char character : shape.substr(0, shape.size() - 1))
    parameters.push_back(typeOf(character));
  return FunctionType::get(typeOf(shape.back()), parameters, false);
}

ConstantInt *Unit::address(const Class *klass) { return addressIn(context, klass); }

ConstantInt *Unit::markerOperand(const Method &method) { return addressIn(context, &method); }

Constant *Unit::pointerTo(Method &method) {
  if (context.usesMethodSymbols)
    return stub(context.symbolFor(method));
  return ConstantExpr::getIntToPtr(ConstantInt::get(context, APInt(64, reinterpret_cast<uintptr_t>(&method))),
                                   pointerType);
}

Constant *Unit::address(Method &method) {
  return ConstantExpr::getPtrToInt(pointerTo(method), llvm::Type::getInt32Ty(context));
}

Constant *Unit::object(const Object *object) {
  if (!object)
    return ConstantPointerNull::get(referenceType);
  vm.hold(*object);
  uintptr_t offset = reinterpret_cast<uintptr_t>(object) - layout::snapshotHeap;
  return ConstantExpr::getInBoundsGetElementPtr(llvm::Type::getInt8Ty(context), heap,
                                                ConstantInt::get(llvm::Type::getInt64Ty(context), offset));
}

char *Unit::heapAddressOf(const Value *value) const {
  if (!isa<Constant>(value) || !isReference(value))
    return nullptr;
  APInt offset(64, 0);
  if (value->stripAndAccumulateConstantOffsets(module.getDataLayout(), offset, true) != heap)
    return nullptr;
  return reinterpret_cast<char *>(layout::snapshotHeap + offset.getSExtValue());
}

bool Unit::isNullOrInSnapshot(Value *reference) const {
  return isa<Constant>(reference) &&
         reinterpret_cast<uintptr_t>(heapAddressOf(stripNarrowing(reference))) < layout::snapshotEnd;
}

Constant *Unit::readSnapshot(const void *address, Type type) {
  if (type == Type::Reference) {
    Object *referent = static_cast<const Ref *>(address)->get();
    return referent ? ConstantExpr::getAddrSpaceCast(object(referent), narrowType)
                    : ConstantPointerNull::get(narrowType);
  }
  uint64_t bits = 0;
  std::memcpy(&bits, address, size_t{1} << sizeShiftOf(type));
  return ConstantExpr::getBitCast(ConstantInt::get(context, APInt(8U << sizeShiftOf(type), bits)),
                                  storageType(type));
}

Function *Unit::declare(const Twine &name, std::string_view signature) {
  Function *function = Function::Create(functionType(signature), GlobalValue::ExternalLinkage, name, module);
  function->setDSOLocal(true);
  return function;
}

Function *Unit::marker(Marker which) {
  struct Row {
    const char *name;
    std::string_view signature;
    Effects effects;
  };
  static constexpr Row rows[] = {
#define JAOT_MARKER(name, spelling, signature, effects) {"jaot." spelling, signature, Effects::effects},
#include "compiler/frontend/Markers.def"
  };
  const Row &row = rows[static_cast<size_t>(which)];
  if (Function *known = module.getFunction(row.name))
    return known;

  FunctionType *type = functionType(row.signature);
  if (row.signature.back() == 'Z')
    type = FunctionType::get(llvm::Type::getInt1Ty(context), type->params(), false);
  Function *function = Function::Create(type, GlobalValue::ExternalLinkage, row.name, module);
  describeEffects(*function, row.effects);
  if (row.signature.back() == 'L')
    function->addRetAttr(Attribute::NonNull);
  if (which == Marker::Length)
    function->addRangeRetAttr(ConstantRange(APInt(32, 0), APInt::getSignedMinValue(32)));
  if (which == Marker::InstanceOf || which == Marker::Length || which == Marker::ClassOf)
    function->addRetAttr(Attribute::NoUndef);
  function->addFnAttr(shallowAttribute);
  markers[function] = which;
  return function;
}

Function *Unit::entry(Entry which) {
  struct Row {
    const char *name;
    std::string_view signature;
    Keeps keeps;
  };
  static constexpr Row rows[] = {
#define JAOT_ENTRY(name, signature, keeps) {"jaot" #name, signature, Keeps::keeps},
#include "runtime/entry/Entries.def"
  };
  const Row &row = rows[static_cast<size_t>(which)];
  if (Function *known = module.getFunction(row.name))
    return known;

  Function *function = declare(row.name, row.signature);
  if (row.signature.back() == '!') {
    function->setDoesNotReturn();
    function->addFnAttr(Attribute::Cold);
  } else {
    function->setCallingConv(row.keeps == Keeps::All ? CallingConv::PreserveAll : CallingConv::PreserveMost);
  }
  if (row.signature.back() == 'L')
    function->addRetAttr(Attribute::NonNull);
  if (which == Entry::Poll)
    function->setDoesNotThrow();
  if (which != Entry::ExecuteInstruction && which != Entry::CallJni)
    function->addFnAttr(shallowAttribute);
  return function;
}

Function *Unit::leaf(StringRef name, std::string_view signature) {
  if (Function *known = module.getFunction(name))
    return known;
  Function *function = declare(name, signature);
  function->setDoesNotThrow();
  function->setWillReturn();
  function->addFnAttr(shallowAttribute);
  return function;
}

// Declared as data, since LLVM takes a call of a function with another type for undefined.
Constant *Unit::stub(StringRef name) {
  GlobalVariable *symbol = module.getOrInsertGlobal(name, llvm::Type::getInt8Ty(context));
  symbol->setDSOLocal(true);
  return symbol;
}

Function *Unit::directCallee(Method &method) {
  Function *&function = directCallees[&method];
  if (!function) {
    function = declare(symbolOf(method), method.shape);
    if (!method.isStatic())
      function->addParamAttr(0, Attribute::NonNull);
    callees[function] = {Callee::Direct, &method};
  }
  return function;
}

Function *Unit::dispatchCallee(Class &receiver, Method &resolved) {
  Function *&function = dispatchCallees[{&receiver, &resolved}];
  if (!function) {
    function = declare(concat("dispatch ", receiver.name, ' ', symbolOf(resolved)), resolved.shape);
    callees[function] = {Callee::Dispatch, &resolved, &receiver};
  }
  return function;
}

void Unit::restrictToLoop(Method &method, LoopRange range) {
  loop = range;
  loopFunction = declare(concat(symbolOf(method), " loop ", range.header), "PI");
}

Function *Unit::shapedCallee(Callee::Kind kind, std::string_view shape) {
  const char *word = kind == Callee::Execute ? "execute" : kind == Callee::Indirect ? "call" : "select";
  std::string name = concat("jaot.", word, '.', shape);
  if (Function *known = module.getFunction(name))
    return known;
  Function *function = declare(name, concat(kind == Callee::Execute ? "II" : "I", shape));
  callees[function] = {kind};
  return function;
}

std::optional<Marker> Unit::markerOf(const Value *value) const {
  const auto *call = dyn_cast<CallBase>(value);
  auto found = call ? markers.find(call->getCalledFunction()) : markers.end();
  return found == markers.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Callee> Unit::calleeOf(const CallBase &call) const {
  auto found = callees.find(call.getCalledFunction());
  return found == callees.end() ? std::nullopt : std::optional(found->second);
}

MDNode *Unit::aliasTag(StringRef name, bool inHeap) {
  MDBuilder builder(context);
  MDNode *type = builder.createTBAAScalarTypeNode(name, inHeap ? heapAliasType : aliasRoot);
  return builder.createTBAAStructTagNode(type, type, 0);
}

MDNode *Unit::wholeHeapTag() {
  return MDBuilder(context).createTBAAStructTagNode(heapAliasType, heapAliasType, 0);
}

MDNode *Unit::aliasTag(Field &field) {
  MDNode *&tag = fieldTags[&field];
  if (!tag) {
    // Classes of different loaders may have one name.
    std::string name = concat(field.holder->name, '.', field.name, ':', field.descriptor);
    while (!taggedFields.try_emplace(tag = aliasTag(name), &field).second)
      name += '\'';
  }
  return tag;
}

MDNode *Unit::elementTag(Type element) {
  // baload and bastore serve both boolean and byte arrays.
  const char name[] = {'[', static_cast<char>(element == Type::Boolean ? Type::Byte : element), 0};
  return aliasTag(name);
}

Field *Unit::fieldOf(const Instruction &access) const {
  return taggedFields.lookup(access.getMetadata(LLVMContext::MD_tbaa));
}

DISubprogram *Unit::describe(Method &method) {
  StringRef directory;
  StringRef file;
  std::string name(method.name.view());
  if (hasLines) {
    directory = StringRef(method.holder->name.view());
    directory = directory.take_front(directory.rfind('/') + 1);
    file = method.holder->file().sourceFile();
    name = concat(method.holder->externalName(), '.', name);
  }
  DIFile *source = debugBuilder.createFile((directory + (file.empty() ? "unknown" : file)).str(), "");
  DISubroutineType *type = debugBuilder.createSubroutineType(debugBuilder.getOrCreateTypeArray({}));
  return debugBuilder.createMethod(source, name, "", source, lineOf(method, 0, hasLines), type,
                                   context.numberOf(method), 0, nullptr, DINode::FlagZero,
                                   DISubprogram::SPFlagDefinition | DISubprogram::SPFlagOptimized);
}

DILocation *Unit::location(DISubprogram *scope, uint32_t bytecodeIndex) {
  return DILocation::get(context, lineOf(*methodOf(*scope), bytecodeIndex, hasLines), bytecodeIndex, scope);
}

Method *Unit::methodAt(const DILocation &location) { return methodOf(*location.getScope()->getSubprogram()); }

Class *Unit::classOfDescriptor(const Class &from, std::string_view descriptor) {
  if (typeOfDescriptor(descriptor.front()) != Type::Reference)
    return nullptr;
  Class *&known = descriptorClasses[{from.loader.get(), descriptor.data()}];
  if (!known)
    known = peekClass(*from.loader, classNameOf(descriptor));
  return known;
}

} // namespace jaot::ir
