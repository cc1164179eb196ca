package dev.cloudloom.samples.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.glsl.lwjgl.LwjglTarget;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.javagen.JavaName;
import java.awt.AWTException;
import java.awt.Robot;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The exported demo in a real window, with real keys, on a screen of its own. */
class LwjglDemoTest {
  /** Red follows the preset, and green says that the camera has turned from -z. */
  private static final String GRAPH =
      """
      cloudloom 1
      graph lamp : sky {
        param lit: float = 0
        output color = vec3(lit, direction.z > -0.5 ? 1 : 0, 1)
        preset on { lit = 1 }
        preview { size = vec2(720)  fov = 2 }
      }
      """;

  @Test
  void theWindowDrawsAnswersAndCloses(@TempDir Path folder) throws Exception {
    Host.require("the demo", Tools.missing("xvfb-run"));
    Program program =
        Graphs.compiler().compile(new Source("lamp.cloud", GRAPH), folder, Overrides.NONE);
    var exports =
        Tools.export(
            List.of(Shot.of("lamp", program, 1, 1)),
            folder,
            lamp -> LwjglTarget.files(lamp, new JavaName("my.game", "Lamp")));
    String classPath = System.getProperty("java.class.path");
    Path classes = folder.resolve("classes");
    List<String> options =
        List.of("-cp", classPath, "-d", classes.toString(), "-Xdoclint:all/protected");
    new ExportedClasses(exports, options).close();
    List<String> command =
        List.of(
            "xvfb-run",
            "--auto-servernum",
            "--server-args=-screen 0 800x800x24",
            "env",
            "-u",
            "WAYLAND_DISPLAY",
            "XDG_SESSION_TYPE=x11",
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "--enable-native-access=ALL-UNNAMED",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            classes + File.pathSeparator + classPath,
            User.class.getName());
    assertThat(Tools.run(folder, command)).doesNotContain("GLFW").contains("closed");
  }

  /** Runs the demo, and works it from outside. */
  static final class User {
    private static final int PATIENCE_MS = 120_000;
    private static final int STEP_MS = 20;

    public static void main(String[] args) throws ReflectiveOperationException {
      Thread.ofPlatform().daemon().start(User::workOrExit);
      Class.forName("my.game.LampDemo")
          .getMethod("main", String[].class)
          .invoke(null, (Object) args);
      System.out.println("closed");
      System.exit(0);
    }

    private static void workOrExit() {
      try {
        work(new Robot());
      } catch (AWTException | AssertionError e) {
        e.printStackTrace();
        System.exit(1);
      }
    }

    private static void work(Robot robot) {
      await(robot, 0x0000ff);
      robot.mouseMove(100, 100);
      press(robot, KeyEvent.VK_SPACE);
      press(robot, KeyEvent.VK_1);
      await(robot, 0xff00ff);
      robot.mousePress(InputEvent.BUTTON1_DOWN_MASK);
      robot.mouseMove(790, 790);
      await(robot, 0xffffff);
      robot.mouseRelease(InputEvent.BUTTON1_DOWN_MASK);
      robot.mouseMove(100, 100);
      press(robot, KeyEvent.VK_ESCAPE);
    }

    private static void press(Robot robot, int key) {
      robot.keyPress(key);
      robot.keyRelease(key);
    }

    private static void await(Robot robot, int rgb) {
      for (int ms = 0; (robot.getPixelColor(360, 360).getRGB() & 0xffffff) != rgb; ms += STEP_MS) {
        if (ms > PATIENCE_MS) {
          throw new AssertionError("the window never showed %06x".formatted(rgb));
        }
        robot.delay(STEP_MS);
      }
    }
  }
}
