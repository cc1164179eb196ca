package dev.cloudloom.samples;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.glsl.godot.GodotTarget;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.grammar.format.Formatter;
import dev.cloudloom.kernel.Flavour;
import dev.cloudloom.kernel.JavaTarget;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Ten times the largest sample takes about ten times the work. Work is counted in bytes allocated,
 * which bound the memory, follow the time, and do not depend on how busy the machine is.
 */
class GrowthTest {
  private static final Pattern DECLARED =
      Pattern.compile("(?m)^ +(?:param|option) (\\w+)|^  (\\w+) =");

  /** The sum of so many skies, each with parameters and bindings of its own. */
  private static Source skies(int count) throws IOException {
    String text = Files.readString(TestGraphs.SAMPLES.resolve("cumulus_sky.cloud"));
    String head = text.substring(0, text.indexOf("{\n", text.indexOf("\ngraph ")) + 2);
    String nodes = text.substring(text.indexOf("\n}\n", head.length()) + 2);
    String body =
        text.substring(head.length(), text.indexOf("\n  preset "))
            .replaceAll(" *//.*", "")
            // A graph may have only four caches.
            .replaceFirst("(?s)cache\\(\\s*(vec4[^\n]*),\n.*?\n  \\)", "$1")
            .replace("output color", "shown");
    String names =
        DECLARED
            .matcher(body)
            .results()
            .map(m -> m.group(m.group(1) == null ? 2 : 1))
            .collect(joining("|"));
    String uses = "(?<=param |option |query )\\w+|(?<![.\\w])(" + names + ")(?![\\w(:])";
    return new Source(
        "skies.cloud",
        head
            + IntStream.range(0, count)
                .mapToObj(i -> body.replaceAll(uses, "$0_" + i))
                .collect(joining())
            + IntStream.range(0, count)
                .mapToObj(i -> "shown_" + i)
                .collect(joining(" + ", "output color = ", "}"))
            + nodes);
  }

  private static long allocated(Source source) {
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getTotalThreadAllocatedBytes();
    Formatter.format(source);
    Program program = TestGraphs.COMPILER.compile(source, TestGraphs.SAMPLES, Overrides.NONE);
    GodotTarget.files(program);
    JavaTarget.generate(program, Flavour.VECTOR);
    return threads.getTotalThreadAllocatedBytes() - before;
  }

  @Test
  void workGrowsInProportionToTheGraph() throws IOException {
    // The first run also reads the library.
    allocated(skies(1));
    double one = allocated(skies(1)) / 1e6;
    double two = allocated(skies(2)) / 1e6;
    double ten = allocated(skies(10)) / 1e6;
    System.out.printf(
        Locale.ROOT, "1, 2 and 10 skies allocate %.0f, %.0f and %.0f MB%n", one, two, ten);
    assertThat((ten - two) / 8 / (two - one))
        .as("a later sky's cost against the second's")
        .isBetween(0.5, 1.5);
  }
}
