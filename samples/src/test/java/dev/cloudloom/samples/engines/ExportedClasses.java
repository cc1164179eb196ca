package dev.cloudloom.samples.engines;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.javagen.JavaName;
import dev.cloudloom.kernel.Flavour;
import dev.cloudloom.kernel.JavaTarget;
import java.beans.Expression;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;

/** Java exports, compiled as a user would with every warning an error, and then loaded. */
final class ExportedClasses implements AutoCloseable {
  private final Map<Program, Path> folders;
  private final Map<Program, URLClassLoader> loaders = new HashMap<>();

  /**
   * Compiles each folder by itself, since two programs may share a class name.
   *
   * @param options for javac; without a class path among them, only the JDK is visible
   */
  ExportedClasses(Map<Program, Path> folders, List<String> options) throws IOException {
    this.folders = folders;
    for (Map.Entry<Program, Path> export : folders.entrySet()) {
      Path folder = export.getValue();
      List<String> arguments = new ArrayList<>(List.of("-cp", folder.toString()));
      arguments.addAll(List.of("-proc:none", "-Werror", "-Xlint:all,-incubating,-path"));
      arguments.addAll(options);
      Tools.files(List.of(folder), ".java").forEach(file -> arguments.add(file.toString()));
      var log = new ByteArrayOutputStream();
      int status =
          ToolProvider.getSystemJavaCompiler()
              .run(null, log, log, arguments.toArray(String[]::new));
      if (status != 0) {
        throw new AssertionError(log.toString(StandardCharsets.UTF_8));
      }
      URL[] path = {folder.toUri().toURL()};
      loaders.put(export.getKey(), new URLClassLoader(path, getClass().getClassLoader()));
    }
  }

  /** The shots' Java kernels. */
  static ExportedClasses kernels(List<Shot> shots, Path folder, Flavour flavour)
      throws IOException {
    return new ExportedClasses(
        Tools.export(
            shots, folder, program -> JavaTarget.files(program, flavour, JavaName.DEFAULT)),
        flavour.javacOptions());
  }

  /** A new instance of a shot's class, with its preset applied. */
  AutoCloseable create(Shot shot, Object... arguments) throws Exception {
    Path source = Tools.files(List.of(requireNonNull(folders.get(shot.program()))), ".java").get(0);
    String name = source.getFileName().toString().replace(".java", "");
    Class<?> type = load(shot.program(), name);
    AutoCloseable instance = (AutoCloseable) new Expression(type, "new", arguments).getValue();
    if (shot.preset() != null) {
      call(instance, Names.camel("preset_" + shot.preset().name()));
    }
    return instance;
  }

  Class<?> load(Program program, String className) throws ClassNotFoundException {
    return requireNonNull(loaders.get(program)).loadClass(className);
  }

  /** Calls the public method that has this name and takes these arguments, and gives its result. */
  static Object call(Object instance, String name, Object... arguments) throws Exception {
    return new Expression(instance, name, arguments).getValue();
  }

  @Override
  public void close() throws IOException {
    for (URLClassLoader loader : loaders.values()) {
      loader.close();
    }
  }
}
