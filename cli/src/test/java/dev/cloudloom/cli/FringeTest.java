package dev.cloudloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.assets.Png;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** White on clear black, filtered and laid over white, must be white all over. */
class FringeTest extends CommandTest {
  @BeforeEach
  void paint() throws IOException {
    int[] puff = new int[16];
    puff[5] = puff[6] = puff[9] = -1;
    Files.write(folder.resolve("puff.png"), Png.encode(4, 4, puff));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          param art: texture2d = texture("puff.png")  | sample_color(art)           | ''
          art = texture("puff.png", wrap: repeat)     | sample_sharp(art)           | ''
          art = texture("puff.png")                   | sample_cubic(art)           | ''
          param art: texture2d = texture(#fff)        | sample_region(art)          | --set art=~/puff.png
          param art: texture2d = texture(#fff)  preset p { art = texture("puff.png") } | sample_color(art) | --preset p
          preview { sprite = texture("puff.png") }    | sample_color(sprite)        | ''
          art = texture("puff.png")                   | bake(over(sample_color(art), #fff), size: 16) | ''
          """)
  void aPictureHasNoFringeWhereverItComesFrom(String declared, String read, String options)
      throws IOException {
    graph("a", declared + "\noutput color = over(" + read + ", #fff)");
    succeed(("render ~/a.cloud -o ~/a.png --size 32x32 --engine reference " + options).strip());
    assertThat(picture("a.png").argb()).containsOnly(-1);
  }

  @Test
  void aTextureThatIsReadAsDataKeepsWhatItsClearPixelsStore() throws IOException {
    graph("a", "output color = sample(texture(\"puff.png\"))");
    succeed("render ~/a.cloud -o ~/a.png --size 4x4 --engine reference");
    assertThat(picture("a.png")).isEqualTo(picture("puff.png"));
  }

  /** An engine filters stored values, as {@code sample} does. */
  @ParameterizedTest
  @ValueSource(strings = {"sheet.png --format sheet", "frame.png"})
  void bakedFramesHaveNoFringeInAnEngine(String output) throws IOException {
    graph("a", "output color = length(uv - 0.5) < 0.3 ? #fff : #0000");
    succeed("render ~/a.cloud --size 8x8 --frames 2 --engine reference -o ~/" + output);
    String baked = output.startsWith("sheet") ? "sheet.png" : "frame_0001.png";
    assertThat(picture(baked).number(0, 3)).isZero();
    graph("b", "output color = over(sample(texture(\"" + baked + "\")), #fff)");
    succeed("render ~/b.cloud -o ~/b.png --size 50x50 --engine reference");
    assertThat(picture("b.png").argb()).containsOnly(-1);
  }
}
