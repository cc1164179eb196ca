package dev.cloudloom.cli;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.util.List;

/**
 * Writes out what javac leaves for the JVM to generate on first use: a record's own methods, and
 * the tests of a {@code switch} on types. The start-up cache cannot keep such code, and generating
 * it takes a tenth of a short command.
 */
final class Prelinking implements CodeTransform {
  private static final ClassDesc OBJECTS = ClassDesc.of("java.util.Objects");

  @Override
  public void accept(CodeBuilder code, CodeElement element) {
    if (!(element instanceof InvokeDynamicInstruction call && replace(call, code))) {
      code.with(element);
    }
  }

  private static boolean replace(InvokeDynamicInstruction call, CodeBuilder code) {
    List<ConstantDesc> arguments = call.bootstrapArgs();
    ClassDesc linker = call.bootstrapMethod().owner();
    switch (linker.displayName() + "." + call.name().stringValue()) {
      case "ObjectMethods.equals" -> compare((ClassDesc) arguments.getFirst(), fields(call), code);
      case "ObjectMethods.hashCode" -> hash(fields(call), code);
      case "ObjectMethods.toString" ->
          describe((ClassDesc) arguments.getFirst(), fields(call), code);
      case "SwitchBootstraps.typeSwitch" -> {
        if (!arguments.stream().allMatch(label -> label instanceof ClassDesc)) {
          return false;
        }
        choose(arguments.stream().map(ClassDesc.class::cast).toList(), code);
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private static List<DirectMethodHandleDesc> fields(InvokeDynamicInstruction call) {
    return call.bootstrapArgs().stream().skip(2).map(DirectMethodHandleDesc.class::cast).toList();
  }

  /** Takes a record and any object from the stack, and leaves whether they are equal. */
  private static void compare(
      ClassDesc type, List<DirectMethodHandleDesc> fields, CodeBuilder code) {
    int other = store(TypeKind.REFERENCE, code);
    int self = store(TypeKind.REFERENCE, code);
    Label equal = code.newLabel();
    Label different = code.newLabel();
    Label end = code.newLabel();
    code.aload(self).aload(other).if_acmpeq(equal);
    code.aload(other).instanceOf(type).ifeq(different);
    for (DirectMethodHandleDesc field : fields) {
      ClassDesc held = read(field, code.aload(self));
      read(field, code.aload(other).checkcast(type));
      if (held.isPrimitive()) {
        code.invokestatic(box(held), "compare", MethodTypeDesc.of(CD_int, held, held));
        code.ifne(different);
      } else {
        code.invokestatic(OBJECTS, "equals", MethodTypeDesc.of(CD_boolean, CD_Object, CD_Object));
        code.ifeq(different);
      }
    }
    code.labelBinding(equal).iconst_1().goto_(end);
    code.labelBinding(different).iconst_0().labelBinding(end);
  }

  /** Takes a record from the stack, and leaves the hash that the JVM would give it. */
  private static void hash(List<DirectMethodHandleDesc> fields, CodeBuilder code) {
    int self = store(TypeKind.REFERENCE, code);
    code.iconst_0();
    for (DirectMethodHandleDesc field : fields) {
      ClassDesc held = read(field, code.loadConstant(31).imul().aload(self));
      if (held.isPrimitive()) {
        code.invokestatic(box(held), "hashCode", MethodTypeDesc.of(CD_int, held));
      } else {
        code.invokestatic(OBJECTS, "hashCode", MethodTypeDesc.of(CD_int, CD_Object));
      }
      code.iadd();
    }
  }

  /** Takes a record from the stack, and leaves its text, such as {@code Point[x=1, y=2]}. */
  private static void describe(
      ClassDesc type, List<DirectMethodHandleDesc> fields, CodeBuilder code) {
    int self = store(TypeKind.REFERENCE, code);
    MethodTypeDesc concat = MethodTypeDesc.of(CD_String, CD_String);
    code.loadConstant(type.displayName().replaceFirst(".*\\$\\d*", "") + "[");
    for (int i = 0; i < fields.size(); i++) {
      code.loadConstant((i == 0 ? "" : ", ") + fields.get(i).methodName() + "=");
      ClassDesc held =
          read(fields.get(i), code.invokevirtual(CD_String, "concat", concat).aload(self));
      if (held.isPrimitive()) {
        code.invokestatic(box(held), "toString", MethodTypeDesc.of(CD_String, held));
      } else {
        code.invokestatic(CD_String, "valueOf", MethodTypeDesc.of(CD_String, CD_Object));
      }
      code.invokevirtual(CD_String, "concat", concat);
    }
    code.loadConstant("]").invokevirtual(CD_String, "concat", concat);
  }

  /**
   * Takes an object and the first case to try from the stack. Leaves the number of the case that
   * the object fits, which is -1 for null and one past the last if there is none.
   */
  private static void choose(List<ClassDesc> cases, CodeBuilder code) {
    int first = store(TypeKind.INT, code);
    int object = store(TypeKind.REFERENCE, code);
    Label end = code.newLabel();
    code.iconst_m1().aload(object).ifnull(end);
    for (int i = 0; i < cases.size(); i++) {
      Label next = code.newLabel();
      code.pop().loadConstant(i).aload(object).instanceOf(cases.get(i)).ifeq(next);
      code.dup().iload(first).if_icmpge(end).labelBinding(next);
    }
    code.pop().loadConstant(cases.size()).labelBinding(end);
  }

  private static int store(TypeKind kind, CodeBuilder code) {
    int slot = code.allocateLocal(kind);
    code.storeLocal(kind, slot);
    return slot;
  }

  /** Reads a field of the record on the stack, and gives the field's type. */
  private static ClassDesc read(DirectMethodHandleDesc field, CodeBuilder code) {
    ClassDesc type = field.invocationType().returnType();
    code.getfield(field.owner(), field.methodName(), type);
    return type;
  }

  private static ClassDesc box(ClassDesc primitive) {
    Class<?> type = Class.forPrimitiveName(primitive.displayName());
    return ClassDesc.of(MethodType.methodType(type).wrap().returnType().getName());
  }
}
