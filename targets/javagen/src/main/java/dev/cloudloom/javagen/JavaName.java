package dev.cloudloom.javagen;

import com.palantir.javapoet.ClassName;
import dev.cloudloom.grammar.InputException;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/**
 * What a user wants a generated class to be called.
 *
 * @param packageName empty for the unnamed package
 * @param className empty for one that follows the graph's name
 */
public record JavaName(String packageName, String className) {
  public static final JavaName DEFAULT = new JavaName("", "");

  /** Not keywords, but no class can take them. */
  private static final Set<String> RESTRICTED =
      Set.of("permits", "record", "sealed", "var", "yield");

  private static final Pattern NOT_CODE =
      Pattern.compile(
          "(?sm)^package [^;]*|//[^\n]*|/\\*.*?\\*/|\"\"\".*?(?<!\\\\)\"\"\"|\"(?:[^\"\\\\]|\\\\.)*+\"");

  /** Throws {@link InputException} for a name that Java does not allow. */
  public JavaName {
    if (!packageName.isEmpty() && !SourceVersion.isName(packageName)) {
      throw new InputException(
          "`" + packageName + "` is not a Java package name like com.example.sky");
    }
    if (!className.isEmpty()
        && (!className.matches("[A-Za-z]\\w*")
            || SourceVersion.isKeyword(className)
            || RESTRICTED.contains(className))) {
      throw new InputException(
          "`" + className + "` is not a Java class name like Sky, of ASCII letters, digits and _");
    }
  }

  /** The class, given what it is called if the user has no wish. */
  public ClassName or(String usualName) {
    return ClassName.get(packageName, className.isEmpty() ? usualName : className);
  }

  /**
   * Refuses a name that would hide something which the generated code uses, as {@code Math} would.
   *
   * @param code prints that code, for a class of any name
   */
  public void requireUnused(Function<JavaName, String> code) {
    if (className.isEmpty()) {
      return;
    }
    String other = code.apply(new JavaName(packageName, className + "_Renamed"));
    Pattern word = Pattern.compile("\\b" + className + "\\b");
    if (word.matcher(NOT_CODE.matcher(other).replaceAll(" ")).find()) {
      throw new InputException(
          "the generated code uses the name `" + className + "` itself; give the class another");
    }
  }
}
