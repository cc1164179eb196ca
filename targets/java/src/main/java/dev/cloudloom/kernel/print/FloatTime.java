package dev.cloudloom.kernel.print;

import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.List;
import java.util.stream.Collectors;

/** A kernel's methods take the time as a double or as a float. This writes the second form. */
final class FloatTime {
  private FloatTime() {}

  /** Adds a public method, and its float form if it takes the time, which is its only double. */
  static void addWith(MethodSpec method, TypeSpec.Builder kernel) {
    kernel.addMethod(method);
    List<ParameterSpec> parameters = method.parameters();
    if (parameters.stream().noneMatch(FloatTime::isTime)) {
      return;
    }
    MethodSpec.Builder overload =
        MethodSpec.methodBuilder(method.name())
            .addJavadoc(method.javadoc())
            .addModifiers(method.modifiers())
            .returns(method.returnType());
    for (ParameterSpec each : parameters) {
      overload.addParameter(isTime(each) ? TypeName.FLOAT : each.type(), each.name());
    }
    String arguments =
        parameters.stream()
            .map(each -> (isTime(each) ? "(double) " : "") + each.name())
            .collect(Collectors.joining(", "));
    String result = method.returnType().equals(TypeName.VOID) ? "" : "return ";
    kernel.addMethod(overload.addStatement("$L$N($L)", result, method, arguments).build());
  }

  private static boolean isTime(ParameterSpec parameter) {
    return parameter.type().equals(TypeName.DOUBLE);
  }
}
