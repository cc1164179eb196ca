package dev.cloudloom.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloudloom.grammar.InputException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class RefusalTest {
  private static final String MAIN = "void main() { gl_FragColor = vec4(%s); }";

  @TestFactory
  Stream<DynamicTest> aRefusalGivesThePlaceAndTheReason() {
    return Imports.cases(
        "refusals.txt",
        (shader, expected) ->
            assertThatThrownBy(() -> Imports.convert(shader))
                .isInstanceOfSatisfying(
                    InputException.class,
                    e ->
                        assertThat(String.valueOf(e.getMessage()).lines().findFirst())
                            .contains(expected)));
  }

  @Test
  void whatGrowsWithoutEndIsRefused() {
    refused(
        MAIN.formatted("(".repeat(5000) + "1" + ")".repeat(5000)), "nested more than 1,000 deep");
    refused(MAIN.formatted("1" + "+1".repeat(6000)), "more than 5,000 operators");
    refused("#define f(x) x x x x\n" + "f(".repeat(30) + "1" + ")".repeat(30), "1,000,000 tokens");
    String chain =
        IntStream.range(0, 300)
            .mapToObj(i -> "float f" + i + "() { return f" + (i + 1) + "(); }\n")
            .collect(Collectors.joining());
    refused(chain + "float f300() { return 1.0; }" + MAIN.formatted("f0()"), "more than 200 deep");
  }

  private static void refused(String shader, String reason) {
    assertThatThrownBy(() -> Imports.convert(shader))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(reason);
  }
}
