package dev.cloudloom.cli;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * A step of the build. picocli and EMF are compiled for Java 5, whose classes have no stack maps.
 * The JVM leaves such classes out of its start-up cache, and with them all that extend them, so
 * this adds the maps.
 */
final class OldClasses {
  private static final ClassTransform TO_JAVA_6 =
      ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)
          .andThen(
              (builder, element) ->
                  builder.with(
                      element instanceof ClassFileVersion
                          ? ClassFileVersion.of(ClassFile.JAVA_6_VERSION, 0)
                          : element));

  private OldClasses() {}

  /** The argument is a jar, which is changed in place. */
  static void main(String[] arguments) throws IOException {
    ClassFile format =
        ClassFile.of(
            ClassFile.StackMapsOption.GENERATE_STACK_MAPS,
            ClassFile.ClassHierarchyResolverOption.of(
                ClassHierarchyResolver.ofResourceParsing(OldClasses.class.getClassLoader())
                    .cached()));
    try (FileSystem jar = FileSystems.newFileSystem(Path.of(arguments[0]));
        Stream<Path> entries = Files.walk(jar.getPath("/"))) {
      for (Path entry : entries.filter(path -> path.toString().endsWith(".class")).toList()) {
        try {
          ClassModel old = format.parse(entry);
          if (old.majorVersion() < ClassFile.JAVA_6_VERSION) {
            Files.write(entry, format.transformClass(old, TO_JAVA_6));
          }
        } catch (IllegalArgumentException _) {
          // It is for a later Java, or refers to Eclipse's platform. It works as it is.
        }
      }
    }
  }
}
