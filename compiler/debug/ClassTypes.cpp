#include "compiler/debug/ClassTypes.h"

#include "compiler/debug/TypeNames.h"
#include "runtime/support/Concat.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/STLExtras.h>

using namespace llvm::dwarf;

namespace jaot::debug {
namespace {

enum class Width : uint8_t { Full, Narrow };

uint64_t sizeOf(Type type) { return uint64_t{1} << sizeShiftOf(type); }

Expression widen() { return Expression().push(layout::referenceShift) << DW_OP_shl; }

/// For the type of a member at this offset: the address of its object. gdb evaluates that before it applies
/// the object's own DW_AT_data_location, so there a narrow reference is still narrow.
Expression enclosingObject(uint64_t offset, Width width) {
  Expression object = (Expression() << DW_OP_push_object_address).add(-static_cast<int64_t>(offset));
  return width == Width::Narrow ? object << widen() : object;
}

class ClassDescriber {
public:
  explicit ClassDescriber(DwarfWriter &writer) : writer(writer) {}

  void run() {
    forEachClass([&](Class &klass) {
      if (!klass.isPrimitive())
        classes.push_back(&klass);
    });
    addPrimitives();
    addClassNames();
    for (const Class *klass : classes) {
      addStructure(*klass, Width::Full, Label::None);
      addStatics(*klass);
    }
    // Their fields have been seen above, so no more are asked for.
    for (auto [klass, pointer] : narrowPointers) {
      Label structure = writer.newLabel();
      writer.add(DW_TAG_pointer_type, {{DW_AT_byte_size, sizeof(Ref)}, {DW_AT_type, structure}}, pointer);
      addStructure(*klass, Width::Narrow, structure);
    }
  }

private:
  void addPrimitives() {
    using enum Type;
    for (Type type : {Boolean, Byte, Char, Short, Int, Long, Float, Double})
      writer.add(DW_TAG_base_type,
                 {{DW_AT_name, typeNameOf(type)},
                  {DW_AT_byte_size, sizeOf(type)},
                  {DW_AT_encoding, encodingOf(type)}},
                 primitives[type] = writer.newLabel());
  }

  /// The header holds a class's address, which an enumeration lets any debugger show as a name.
  void addClassNames() {
    writer.add(DW_TAG_enumeration_type,
               {{DW_AT_name, "java_class"}, {DW_AT_byte_size, sizeof(Object::klass)}}, classNames, [&] {
                 for (const Class *klass : classes)
                   writer.add(DW_TAG_enumerator, {{DW_AT_name, typeNameOf(*klass) + ".class"},
                                                  {DW_AT_const_value, reinterpret_cast<uintptr_t>(klass)}});
               });
  }

  Label referenceTo(const Class &klass) {
    Label &pointer = narrowPointers[&klass];
    if (pointer == Label::None)
      pointer = writer.newLabel();
    return pointer;
  }

  Label typeOf(const Field &field) {
    return field.type == Type::Reference ? referenceTo(declaredClassOf(*field.holder, field.descriptor))
                                         : primitives[field.type];
  }

  void addMember(std::string_view name, Label type, uint64_t offset) {
    writer.add(DW_TAG_member, {{DW_AT_name, name}, {DW_AT_type, type}, {DW_AT_data_member_location, offset}});
  }

  void addArrayMember(std::string_view name, uint64_t offset, llvm::ArrayRef<Attribute> attributes,
                      const Expression &count) {
    Label type = writer.newLabel();
    writer.add(DW_TAG_array_type, attributes, type,
               [&] { writer.add(DW_TAG_subrange_type, {{DW_AT_count, count}}); });
    addMember(name, type, offset);
  }

  void addElements(const Class &array, Width width) {
    Type element = array.elementType;
    size_t offset = layout::arrayDataOffset(element);
    addMember("length", primitives[Type::Int], layout::arrayLengthOffset);
    addArrayMember(
        "data", offset,
        {{DW_AT_type, element == Type::Reference ? referenceTo(*array.component) : primitives[element]}},
        enclosingObject(offset, width).add(layout::arrayLengthOffset).loadWord());
  }

  /// A string's characters, under the name of their encoding. The other member is absent.
  void addCharacters(const Class &string, Width width) {
    Expression bytes = enclosingObject(0, width).add(string.findField("value")->offset).loadWord() << widen();
    Expression coder = enclosingObject(0, width).add(string.findField("coder")->offset).loadWord().push(1)
                       << DW_OP_and;
    for (auto [name, unit] : {std::pair("latin1", Type::Byte), std::pair("utf16", Type::Char)}) {
      Expression count = Expression(bytes).add(layout::arrayLengthOffset).loadWord().push(sizeShiftOf(unit))
                         << DW_OP_shr;
      addArrayMember(name, 0,
                     {{DW_AT_type, primitives[unit]},
                      {DW_AT_allocated, Expression(coder).push(sizeShiftOf(unit)) << DW_OP_eq},
                      {DW_AT_data_location, Expression(bytes).add(layout::arrayDataOffset(Type::Byte))}},
                     count);
    }
  }

  /// A field comes before any that it hides.
  void addFields(const Class &klass) {
    for (const Class *holder = &klass; holder; holder = holder->super)
      for (const Field &field : holder->fields)
        if (!field.isStatic() && !field.isInjected)
          addMember(field.name, typeOf(field), field.offset);
  }

  void addStructure(const Class &klass, Width width, Label label) {
    std::string name = concat(width == Width::Narrow ? "narrow " : "", typeNameOf(klass));
    uint64_t size = klass.isArray() ? layout::arrayDataOffset(klass.elementType) : klass.instanceSize;
    std::vector<Attribute> attributes{{DW_AT_name, name},
                                      {DW_AT_byte_size, std::max(size, layout::headerSize)}};
    if (width == Width::Narrow)
      attributes.push_back({DW_AT_data_location, enclosingObject(0, width)});
    writer.add(DW_TAG_structure_type, attributes, label, [&] {
      addMember("class", classNames, layout::classOffset);
      if (klass.isArray())
        addElements(klass, width);
      else if (klass.name == "java/lang/String")
        addCharacters(klass, width);
      addFields(klass);
    });
  }

  void addStatics(const Class &klass) {
    auto fields = llvm::make_filter_range(klass.fields, [](const Field &field) { return field.isStatic(); });
    if (fields.empty())
      return;
    Expression location;
    uint64_t size = 0;
    for (const Field &field : fields) {
      location.piece(reinterpret_cast<uintptr_t>(field.staticBase()) + field.offset, sizeOf(field.type));
      size += sizeOf(field.type);
    }
    Label type = writer.newLabel();
    writer.add(DW_TAG_structure_type, {{DW_AT_byte_size, size}}, type, [&] {
      for (uint64_t offset = 0; const Field &field : fields)
        addMember(field.name, typeOf(field), std::exchange(offset, offset + sizeOf(field.type)));
    });
    writer.add(DW_TAG_variable,
               {{DW_AT_name, typeNameOf(klass)}, {DW_AT_type, type}, {DW_AT_location, location}});
  }

  DwarfWriter &writer;
  std::vector<const Class *> classes;
  Label classNames = writer.newLabel();
  llvm::SmallDenseMap<Type, Label> primitives;
  llvm::MapVector<const Class *, Label> narrowPointers;
};

} // namespace

void describeClasses(DwarfWriter &writer) {
  writer.add(DW_TAG_compile_unit,
             {{DW_AT_name, "classes"}, {DW_AT_producer, "jaot"}, {DW_AT_language, DW_LANG_C}}, Label::None,
             [&] { ClassDescriber(writer).run(); });
}

} // namespace jaot::debug
