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
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.stream.Stream;

/** The build's last step for {@code cloudloom.jar}, which lets the JVM cache all its classes. */
final class FinishJar {
  private static final ClassFile FORMAT =
      ClassFile.of(
          ClassFile.StackMapsOption.GENERATE_STACK_MAPS,
          ClassFile.ClassHierarchyResolverOption.of(
              ClassHierarchyResolver.ofResourceParsing(FinishJar.class.getClassLoader()).cached()));

  /**
   * picocli and EMF are compiled for Java 5, whose classes have no stack maps. The JVM leaves such
   * classes out of its start-up cache, and with them all that extend them.
   */
  private static final ClassTransform TO_JAVA_6 =
      ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)
          .andThen(
              (builder, element) ->
                  builder.with(
                      element instanceof ClassFileVersion
                          ? ClassFileVersion.of(ClassFile.JAVA_6_VERSION, 0)
                          : element));

  private FinishJar() {}

  /** The argument is a jar, which is changed in place. */
  static void main(String[] arguments) throws IOException, NoSuchAlgorithmException {
    Path jar = Path.of(arguments[0]);
    upgradeOldClasses(jar);
    // The launchers name the build by this, so that it never takes another's cached work.
    byte[] digest = MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(jar));
    Files.writeString(
        jar.resolveSibling("build"),
        HexFormat.of().formatHex(digest, 0, 8) + System.lineSeparator());
  }

  private static void upgradeOldClasses(Path file) throws IOException {
    try (FileSystem jar = FileSystems.newFileSystem(file);
        Stream<Path> entries = Files.walk(jar.getPath("/"))) {
      for (Path entry : entries.filter(path -> path.toString().endsWith(".class")).toList()) {
        addStackMaps(entry);
      }
    }
  }

  private static void addStackMaps(Path entry) throws IOException {
    try {
      ClassModel old = FORMAT.parse(entry);
      if (old.majorVersion() < ClassFile.JAVA_6_VERSION) {
        Files.write(entry, FORMAT.transformClass(old, TO_JAVA_6));
      }
    } catch (IllegalArgumentException _) {
      // It is for a later Java, or refers to Eclipse's platform. It works as it is.
    }
  }
}
