package dev.cloudloom.editor.window;

import dev.cloudloom.editor.Editor;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An X server of this process's own, so that its clicks and keys reach nobody's desktop. */
final class VirtualDisplay {
  private static @Nullable String name;

  private VirtualDisplay() {}

  /**
   * Starts Xvfb and JavaFX on it, the first time, and gives its name; empty if there is no Xvfb.
   */
  static synchronized Optional<String> start(String size) {
    if (name == null) {
      try {
        String chosen = server(size);
        setDisplay(chosen);
        Editor.start(() -> {});
        name = chosen;
      } catch (IOException e) {
        return Optional.empty();
      }
    }
    return Optional.of(name);
  }

  /** Starts an Xvfb, which ends with its last client, and gives its name. */
  static String server(String size, String... options) throws IOException {
    // Without -r a key would repeat whenever its release came late.
    var command =
        new ProcessBuilder(
            "Xvfb -displayfd 1 -screen 0 %sx24 -r -nolisten tcp -terminate"
                .formatted(size)
                .split(" "));
    command.command().addAll(List.of(options));
    return ":"
        + command.redirectError(ProcessBuilder.Redirect.DISCARD).start().inputReader().readLine();
  }

  /** GTK reads the C library's environment, which Java has no other way to change. */
  @SuppressWarnings("restricted")
  private static void setDisplay(String display) {
    Linker linker = Linker.nativeLinker();
    var setenv =
        linker.downcallHandle(
            linker.defaultLookup().findOrThrow("setenv"),
            FunctionDescriptor.ofVoid(
                ValueLayout.ADDRESS, ValueLayout.ADDRESS, ValueLayout.JAVA_INT));
    try (Arena arena = Arena.ofConfined()) {
      setenv.invokeExact(arena.allocateFrom("DISPLAY"), arena.allocateFrom(display), 1);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }
}
