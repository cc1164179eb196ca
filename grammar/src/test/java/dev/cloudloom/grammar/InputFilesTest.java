package dev.cloudloom.grammar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InputFilesTest {
  @TempDir Path folder;

  @Test
  void dropsAByteOrderMarkAndCarriageReturns() throws IOException {
    Path file = Files.writeString(folder.resolve("a.cloud"), "\uFEFFone\r\ngröße\rthree\n");
    assertThat(InputFiles.source(file).text()).isEqualTo("one\ngröße\nthree\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "UTF-16LE", "ISO-8859-1"})
  void refusesOtherEncodings(String encoding) {
    assertThatThrownBy(
            () -> InputFiles.source("a.cloud", "größe".getBytes(Charset.forName(encoding))))
        .hasMessage(
            "a.cloud: this is not UTF-8 text; if it was saved as UTF-16 or Latin-1, save it as UTF-8");
  }

  @Test
  void namesWhatCannotBeRead() throws IOException {
    Path missing = folder.resolve("missing.cloud");
    Path large = Files.write(folder.resolve("large.cloud"), new byte[(8 << 20) + 1]);
    assertThatThrownBy(() -> InputFiles.source(missing)).hasMessage(missing + ": no such file");
    assertThatThrownBy(() -> InputFiles.source(folder))
        .hasMessage(folder + ": this is a folder; name a file in it");
    assertThatThrownBy(() -> InputFiles.source(large))
        .hasMessage(large + ": the file is larger than the limit of 8 MiB");
  }
}
