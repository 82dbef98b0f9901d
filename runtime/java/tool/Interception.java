import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.FieldRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.constantpool.Utf8Entry;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.constant.MethodTypeDesc;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Carries out one use of jaot.patch.Intercept. */
final class Interception {
  private final String member;
  private final List<String> users;
  private final MethodModel handler;
  private final Set<String> changed = new HashSet<>();
  private boolean hasReplacedField;

  Interception(Marker marker, MethodModel handler) {
    this.member = marker.text("use");
    this.users = marker.texts("in");
    this.handler = handler;
  }

  CodeTransform transformFor(String user) {
    if (!users.isEmpty() && !users.contains(user))
      return CodeTransform.ACCEPT_ALL;
    return new CodeTransform() {
      // The handler returns a constructor's object, so the `new` and `dup` that came before must go.
      private boolean dropsNext;

      @Override
      public void accept(CodeBuilder builder, CodeElement element) {
        if (dropsNext) {
          dropsNext = false;
        } else if (element instanceof NewObjectInstruction allocation) {
          dropsNext = member.equals(nameOf(allocation.className()) + ".<init>");
          if (!dropsNext)
            builder.with(element);
        } else if (matches(element)) {
          changed.add(user);
          hasReplacedField = users.isEmpty() && element instanceof FieldInstruction;
          builder.invokestatic(handler.parent().get().thisClass().asSymbol(),
              handler.methodName().stringValue(), handler.methodTypeSymbol());
        } else {
          builder.with(element);
        }
      }
    };
  }

  boolean hasReplacedField() {
    return hasReplacedField;
  }

  void requireUsed(String patchName) {
    if (changed.isEmpty() || !changed.containsAll(users))
      throw new PatchException(patchName, handler.methodName() + " finds no such use of " + member);
  }

  /** A field that is to be read nowhere any more must not be read by another class either. */
  void requireUnusedBy(ClassModel other, String patchName) {
    for (PoolEntry entry : other.constantPool()) {
      if (entry instanceof FieldRefEntry field && member.equals(nameOf(field.owner()) + "." + field.name())
          && other.methods().stream().anyMatch(this::isUser))
        throw new PatchException(patchName, other.thisClass().name() + " reads " + member + " too");
    }
  }

  private boolean isUser(MethodModel method) {
    return method.code().stream().flatMap(CodeModel::elementStream).anyMatch(this::matches);
  }

  private boolean matches(CodeElement element) {
    return switch (element) {
      case InvokeInstruction call when call.name().equalsString("<init>") -> matches(
          call.owner(), call.name(), call.typeSymbol().changeReturnType(call.owner().asSymbol()), true);
      case InvokeInstruction call ->
        matches(call.owner(), call.name(), call.typeSymbol(), call.opcode() == Opcode.INVOKESTATIC);
      case FieldInstruction read when read.opcode() == Opcode.GETSTATIC || read.opcode() == Opcode.GETFIELD ->
        matches(read.owner(), read.name(), MethodTypeDesc.of(read.typeSymbol()),
            read.opcode() == Opcode.GETSTATIC);
      default -> false;
    };
  }

  private boolean matches(ClassEntry owner, Utf8Entry name, MethodTypeDesc type, boolean hasNoReceiver) {
    return member.equals(nameOf(owner) + "." + name)
        && handler.methodTypeSymbol().equals(
            hasNoReceiver ? type : type.insertParameterTypes(0, owner.asSymbol()));
  }

  private static String nameOf(ClassEntry entry) {
    return entry.asInternalName().replace('/', '.');
  }
}
