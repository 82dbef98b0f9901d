import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_NATIVE;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.classfile.ClassFile.ACC_SYNCHRONIZED;
import static java.lang.classfile.ClassFile.ACC_SYNTHETIC;

import java.lang.classfile.AccessFlags;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassElement;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeModel;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.FieldModel;
import java.lang.classfile.MethodBuilder;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.attribute.RuntimeInvisibleAnnotationsAttribute;
import java.lang.classfile.instruction.FieldInstruction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Merges one patch, already renamed to its target, into that target. */
final class Merge {
  /** The flags that go with a method's body rather than with its declaration. */
  private static final int BODY_FLAGS = ACC_NATIVE | ACC_SYNCHRONIZED;

  private final String patchName;
  private final ClassModel target;
  private final Set<FieldModel> noLongerFinal = new HashSet<>();
  private final List<FieldModel> addedFields = new ArrayList<>();
  private final List<MethodModel> addedMethods = new ArrayList<>();
  private final Map<MethodModel, MethodModel> replacements = new HashMap<>();
  private final Map<MethodModel, MethodModel> originals = new HashMap<>();
  private final List<Interception> interceptions = new ArrayList<>();

  Merge(String patchName, ClassModel patch, ClassModel target) {
    this.patchName = patchName;
    this.target = target;
    if (patch.findAttribute(Attributes.nestMembers()).isPresent())
      throw failure("a patch cannot have nested classes; use a top-level helper");
    patch.fields().forEach(this::plan);
    patch.methods().forEach(this::plan);
  }

  byte[] write(ClassFile classFiles) {
    byte[] bytes = classFiles.build(target.thisClass().asSymbol(), builder -> {
      target.forEach(element -> writeTargetElement(builder, element));
      addedFields.forEach(field -> writeField(builder, field, field.flags().flagsMask() | ACC_SYNTHETIC));
      for (MethodModel method : addedMethods)
        writeMethod(builder, method, originals.getOrDefault(method, method), ACC_SYNTHETIC);
    });
    interceptions.forEach(interception -> interception.requireUsed(patchName));
    return bytes;
  }

  /** After {@link #write}: the interceptions that stand for every read of a field. */
  List<Interception> replacedFields() {
    return interceptions.stream().filter(Interception::hasReplacedField).toList();
  }

  private void plan(FieldModel field) {
    Optional<FieldModel> existing =
        target.fields().stream().filter(other -> other.fieldName().equals(field.fieldName())).findFirst();
    if (Marker.find(field, "Shadow").isEmpty()) {
      if (existing.isPresent())
        throw failure("the target already has a field " + field.fieldName());
      addedFields.add(field);
      return;
    }
    FieldModel shadowed = existing
        .filter(other -> other.fieldType().equals(field.fieldType()) && agree(other.flags(), field.flags()))
        .orElseThrow(() -> failure("the target has no field " + field.fieldName() + " " + field.fieldType()));
    if (isAssigned(field))
      noLongerFinal.add(shadowed);
  }

  private static boolean isAssigned(FieldModel field) {
    return field.parent().get().methods().stream()
        .filter(method -> !method.methodName().equalsString("<init>"))
        .flatMap(method -> method.code().stream())
        .flatMap(CodeModel::elementStream)
        .anyMatch(element -> element instanceof FieldInstruction access
            && (access.opcode() == Opcode.PUTFIELD || access.opcode() == Opcode.PUTSTATIC)
            && access.name().equals(field.fieldName()));
  }

  private void plan(MethodModel method) {
    String name = method.methodName().stringValue();
    Optional<Marker> replace = Marker.find(method, "Replace");
    if (replace.isPresent()) {
      String replaced = replace.get().texts("method").stream().findFirst().orElse(name);
      replacements.put(requireInTarget(replaced, method), method);
    } else if (Marker.find(method, "Shadow").isPresent()) {
      requireInTarget(name, method);
    } else if (name.equals("<clinit>")) {
      throw failure("a patch cannot have a static initializer");
    } else if (!name.equals("<init>")) {
      if (findInTarget(name, method).isPresent())
        throw failure("the target already has a method " + name);
      addedMethods.add(method);
      Marker.find(method, "Original")
          .ifPresent(original -> originals.put(method, requireInTarget(original.text("value"), method)));
      Marker.find(method, "Intercept")
          .ifPresent(intercept -> interceptions.add(new Interception(intercept, method)));
    }
  }

  private Optional<MethodModel> findInTarget(String name, MethodModel like) {
    return target.methods().stream()
        .filter(method -> method.methodName().equalsString(name) && method.methodType().equals(like.methodType()))
        .findFirst();
  }

  private MethodModel requireInTarget(String name, MethodModel like) {
    return findInTarget(name, like)
        .filter(method -> agree(method.flags(), like.flags()))
        .orElseThrow(() -> failure("the target has no method " + name + like.methodType()));
  }

  private static boolean agree(AccessFlags first, AccessFlags second) {
    return (first.flagsMask() & ACC_STATIC) == (second.flagsMask() & ACC_STATIC);
  }

  private void writeTargetElement(ClassBuilder builder, ClassElement element) {
    switch (element) {
      case FieldModel field when noLongerFinal.contains(field) ->
        writeField(builder, field, field.flags().flagsMask() & ~ACC_FINAL);
      case MethodModel method -> writeMethod(builder, method, replacements.getOrDefault(method, method), 0);
      default -> builder.with(element);
    }
  }

  private static void writeField(ClassBuilder builder, FieldModel field, int flags) {
    builder.withField(field.fieldName(), field.fieldType(), result -> {
      field.forEach(result);
      result.withFlags(flags);
    });
  }

  private void writeMethod(ClassBuilder builder, MethodModel declaration, MethodModel body, int addedFlags) {
    int flags = declaration.flags().flagsMask() & ~BODY_FLAGS | body.flags().flagsMask() & BODY_FLAGS;
    builder.withMethod(declaration.methodName(), declaration.methodType(), flags | addedFlags, result -> {
      declaration.forEach(element -> {
        if (!(element instanceof CodeModel || element instanceof AccessFlags
            || element instanceof RuntimeInvisibleAnnotationsAttribute))
          result.with(element);
      });
      body.code().ifPresent(code -> writeCode(result, body, code));
    });
  }

  private void writeCode(MethodBuilder builder, MethodModel method, CodeModel code) {
    CodeTransform transform = CodeTransform.ACCEPT_ALL;
    if (method.parent().get() == target) {
      for (Interception interception : interceptions)
        transform = transform.andThen(interception.transformFor(method.methodName().stringValue()));
    }
    builder.transformCode(code, transform);
  }

  private PatchException failure(String problem) {
    return new PatchException(patchName, problem);
  }
}
