package dev.cloudloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.grammar.Bundled;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeModel;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** The same class must give the same answers as javac wrote it and as the jar holds it. */
class PrelinkingTest {
  public record Specimen(
      @Nullable String text, double real, float small, long whole, boolean truth, char letter)
      implements Supplier<List<Object>> {
    public Specimen() {
      this("a", 0, 0, 0, false, 'a');
    }

    @Override
    public List<Object> get() {
      List<Specimen> specimens =
          List.of(
              this,
              new Specimen(),
              new Specimen(null, 0, 0, 0, false, 'a'),
              new Specimen("a", -0.0, 0, 0, false, 'a'),
              new Specimen("a", Double.NaN, 0, 0, false, 'a'),
              new Specimen("a", Double.NaN, 0, 0, false, 'a'),
              new Specimen("a", 0, -0f, 0, false, 'a'),
              new Specimen("a", 0, 0, 1L << 40, false, 'a'),
              new Specimen("a", 0, 0, 0, true, 'a'),
              new Specimen("a", 0, 0, 0, false, 'b'));
      List<@Nullable Object> things = new ArrayList<>(specimens);
      things.addAll(Arrays.asList(null, "", "text", 1, 2.5, List.of()));
      List<Object> answers = new ArrayList<>();
      for (Object thing : things) {
        answers.add(kind(thing));
        answers.add(String.valueOf(thing));
        for (Specimen specimen : specimens) {
          answers.add(specimen.equals(thing));
          answers.add(specimen.hashCode());
        }
      }
      return answers;
    }

    private static int kind(@Nullable Object thing) {
      return switch (thing) {
        case null -> 0;
        case String text when text.isEmpty() -> 1;
        case Specimen specimen when specimen.truth -> 2;
        case Integer _, Specimen _ -> 3;
        case CharSequence _ -> 4;
        case Number _ -> 5;
        default -> 6;
      };
    }
  }

  private static final class Loader extends ClassLoader {
    Class<?> define(byte[] bytes) {
      return defineClass(null, bytes, 0, bytes.length);
    }
  }

  private static List<String> linked(byte[] bytes) {
    return ClassFile.of().parse(bytes).methods().stream()
        .flatMap(method -> method.code().stream())
        .flatMap(CodeModel::elementStream)
        .filter(InvokeDynamicInstruction.class::isInstance)
        .map(call -> ((InvokeDynamicInstruction) call).name().stringValue())
        .toList();
  }

  @Test
  void recordsAndSwitchesKeepTheirMeaning() throws ReflectiveOperationException {
    byte[] original = Bundled.bytes(Specimen.class, "PrelinkingTest$Specimen.class").orElseThrow();
    byte[] prelinked = FinishJar.prelinked(original);
    assertThat(linked(original)).contains("equals", "hashCode", "toString", "typeSwitch");
    assertThat(linked(prelinked)).isEmpty();

    var copy = (Supplier<?>) new Loader().define(prelinked).getConstructor().newInstance();
    assertThat(copy.get()).isEqualTo(new Specimen().get());
  }
}
