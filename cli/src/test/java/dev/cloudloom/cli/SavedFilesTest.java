package dev.cloudloom.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A graph, a palette and a shader as people save them: the clean result, or the cause by name. */
class SavedFilesTest extends CommandTest {
  private static final Map<String, String> CLEAN =
      Map.of(
          "a.cloud",
          """
          cloudloom 1
          graph WIND_Item : canvas {
            group "Light" { param Ink: color = #ffa040 }
            param LIFT: float = 0.5 in 0..1 // note
            shade = smoothstep(0.25, 1.0, uv.x - 0.1) * LIFT
            output color = sample(palette("art/p.gpl"), uv) * Ink + max(shade, 0.2)
            preset DIM { LIFT = 0.75 }
          }
          """,
          "art/p.gpl",
          "GIMP Palette\nName: note\n16 32 48 Ink\n200 128 0\n",
          "s.gdshader",
          """
          shader_type canvas_item; // note
          #define HALF(x) ((x) /* of
            it */ * \\
            0.5)
          uniform float LIFT = 0.5;
          void fragment() {
            COLOR = vec4(vec3(HALF(UV.x - 0.1) + LIFT), 1.0);
          }
          """);

  private static final String DRAW = " -o ~/o.png --engine reference --size 8x1";
  private static final String IMPORT = "import ~/s.gdshader -o ~/s.cloud --force";

  @BeforeEach
  void saveCleanly() throws IOException {
    Files.createDirectories(folder.resolve("art"));
    save(text -> text, UTF_8);
  }

  private void save(UnaryOperator<String> change, Charset charset) throws IOException {
    for (Map.Entry<String, String> file : CLEAN.entrySet()) {
      Files.writeString(folder.resolve(file.getKey()), change.apply(file.getValue()), charset);
    }
  }

  private int[] drawn(String graph) throws IOException {
    succeed("render ~/" + graph + DRAW);
    return picture("o.png").argb();
  }

  private int[][] pictures() throws IOException {
    succeed(IMPORT);
    return new int[][] {drawn("a.cloud"), drawn("s.cloud")};
  }

  /** A pattern, and what takes its place. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\\A|'\ufeff'",
        "\\n|'\r\n'",
        "\\n|'\r'",
        "' +'|'\t'",
        "\\n\\z|''",
        "(?<=[;}\\d])\\n|'  \n\n'",
        "(?<=0\\.2)\\)|,)",
        "\\b0(\\.\\d)|$1",
        "1\\.0|1.",
        "\\d\\.\\d+|$0f",
        "ffa040|FFA040",
        "'note|Light'|größe Облако 雲 ☁️",
        "art/|art\\\\",
        "(?<=uniform) |'\u00a0'"
      })
  void givesTheCleanPicture(String pattern, String replacement) throws IOException {
    int[][] clean = pictures();
    assertThat(CLEAN.values())
        .anyMatch(text -> !text.replaceAll(pattern, replacement).equals(text));
    save(text -> text.replaceAll(pattern, replacement), UTF_8);
    assertThat(pictures()).isDeepEqualTo(clean);
  }

  @ParameterizedTest
  @ValueSource(strings = {"SKY", "größe_雲"})
  void anyNameWithAnUpperCaseExtension(String name) throws IOException {
    assumeTrue(
        Charset.forName(System.getProperty("sun.jnu.encoding")).newEncoder().canEncode(name));
    int[][] clean = pictures();
    save(text -> text.replace("art/p.gpl", name + ".GPL"), UTF_8);
    Files.move(folder.resolve("art/p.gpl"), folder.resolve(name + ".GPL"));
    Files.move(folder.resolve("a.cloud"), folder.resolve(name + ".CLOUD"));
    Files.move(folder.resolve("s.gdshader"), folder.resolve(name + ".GDSHADER"));
    succeed("import ~/%s.GDSHADER -o ~/%<s2.CLOUD".formatted(name));
    succeed("render ~/%s.CLOUD".formatted(name) + DRAW.replace("o.png", name + ".PNG"));
    assertThat(picture(name + ".PNG").argb()).isEqualTo(clean[0]);
    assertThat(drawn(name + "2.CLOUD")).isEqualTo(clean[1]);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "a.cloud|\"Light\"|“Light”|a.cloud:3:9: `“` is a typographic quote",
        "a.cloud|x - 0|x – 0|a.cloud:5:38: `–` is a typographic dash",
        "a.cloud|0.75|0,75|a fraction is written",
        "a.cloud|0.25|0,25|a fraction is written",
        "a.cloud|0.2)|(0,2))|a fraction is written",
        "a.cloud|shade, 0.2|shade, b: 0,2|a fraction is written",
        "a.cloud|shade, 0.2|shade * 0,2|a.cloud:6:71: `0,2` may be one number or two",
        "a.cloud|shade, 0.2|shade,0,2|takes only `a` and `b`; a fraction is written",
        "a.cloud|shade, 0.2|shade, vec4(uv, 1, 0,2)|a fraction is written",
        "a.cloud|art/|//art/|it names another machine",
        "a.cloud|~  shade =~|<<<<<<< HEAD|a.cloud:5:1: this is a git conflict marker",
        "art/p.gpl|200 128 0|<<<<<<< HEAD|p.gpl:4:1: this is a git conflict marker",
        "art/p.gpl|200 128|200,5 128|p.gpl:4:1: expected red, green and blue as whole numbers",
        "s.gdshader|uniform|<<<<<<< HEAD|s.gdshader:5:1: this is a git conflict marker",
        "s.gdshader|x - 0|x − 0|s.gdshader:7:31: `−` is a typographic dash",
        "s.gdshader|uniform|#include “a”|s.gdshader:5:10: `“` is a typographic quote",
        "s.gdshader|1.0)|0,5)|than a vec4 can hold; a fraction is written",
        "s.gdshader|+ LIFT|+ sin(0,5)|a fraction is written",
        "s.gdshader|= 0.5|= 0,5|a fraction is written",
        "s.gdshader|\\|~\\ ~|s.gdshader:3:11: a `\\` continues a line only as its very last"
      })
  void namesTheCause(String file, String clean, String typed, String cause) throws IOException {
    Path path = folder.resolve(file);
    Files.writeString(path, Files.readString(path).replace(clean, typed));
    assertThat(refuse(file.endsWith("shader") ? IMPORT : "check ~/a.cloud")).contains(cause);
  }

  @Test
  void aSlipInASettingIsNamed() throws IOException {
    assertThat(refuse("render ~/a.cloud --set LIFT=0,5" + DRAW)).contains("a fraction is written");
    assertThat(refuse("render ~/a.cloud --set LIFT=−0.5" + DRAW)).contains("a typographic dash");
  }

  @Test
  void utf16IsNamed() throws IOException {
    for (Charset charset : List.of(UTF_16, UTF_16LE)) {
      save(text -> text, charset);
      assertThat(refuse("check ~/a.cloud") + refuse(IMPORT))
          .hasLineCount(2)
          .containsPattern("(?s)UTF-16.*UTF-16");
    }
    save(text -> text, UTF_16);
    graph("b", "output color = sample(palette(\"art/p.gpl\"), uv)");
    assertThat(refuse("check ~/b.cloud")).contains("p.gpl: this is UTF-16 text; save it as UTF-8");
  }

  @Test
  void aNewerFileIsRefusedAndLeftAlone() throws IOException {
    save(text -> text.replace("cloudloom 1", "cloudloom    3"), UTF_8);
    Files.writeString(folder.resolve("b.cloud"), "cloudloom 1 import \"a.cloud\"");
    Map<String, String> before = contents();
    for (String command : List.of("fmt ~/a.cloud", "render ~/a.cloud" + DRAW, "check ~/b.cloud")) {
      assertThat(refuse(command)).startsWith("a.cloud:1:14: this file needs `cloudloom 3`");
    }
    assertThat(contents()).isEqualTo(before);
  }

  /** German has a decimal comma, and Turkish a dotless i. Some locales have other digits too. */
  @ParameterizedTest
  @ValueSource(strings = {"de-DE", "tr-TR-u-nu-arab"})
  void aLocaleChangesNoByte(String tag) throws IOException {
    List<String> commands = new ArrayList<>(List.of(IMPORT, "fmt ~/a.cloud"));
    commands.add(
        "render ~/a.cloud --set LIFT=0.3 --time 1.5 -o ~/f.png --frames 2 --format sheet --engine REFERENCE --size 4x4");
    for (String target : List.of("GODOT", "three", "LWJGL", "glsl", "java")) {
      commands.add("export ~/a.cloud ~/s.cloud -o ~/out --target " + target);
    }
    commands.forEach(this::succeed);
    Map<String, String> plain = contents();
    for (String file : plain.keySet()) {
      Files.delete(folder.resolve(file));
    }
    saveCleanly();
    Locale locale = Locale.forLanguageTag(tag);
    List<String> options =
        List.of(
            "-Duser.language=" + locale.getLanguage(),
            "-Duser.country=" + locale.getCountry(),
            "-Duser.extensions=u-nu-" + (locale.hasExtensions() ? "arab" : "latn"));
    commands.replaceAll(command -> command.replace("~/", "./"));
    assertThat(Commands.outcomes(Commands.in(folder, options, commands))).containsOnly("0");
    assertThat(contents()).isEqualTo(plain);
  }
}
