package dev.cloudloom.editor.preview;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.render.Picture;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import org.junit.jupiter.api.Test;

class ThumbnailsTest {
  private static final int WHITE = 0xffffffff;

  private static Thumbnails.Thumbnail thumbnail(String text, String id)
      throws InterruptedException {
    try (var fixture = new PreviewFixture(text);
        var thumbnails = fixture.thumbnails()) {
      thumbnails.show(List.of(id));
      fixture.owner.await(() -> !thumbnails.isBusy());
      return requireNonNull(thumbnails.get(id));
    }
  }

  @Test
  void aDistanceShowsItsOutlineAroundABlueInside() throws InterruptedException {
    Picture disc =
        thumbnail(
                "cloudloom 2 graph g : canvas { disc = length(uv - 0.5) - 0.1 output color = 1 }",
                "disc")
            .picture();
    List<String> row =
        IntStream.range(0, disc.width())
            .map(x -> disc.argb(x, disc.height() / 2))
            .mapToObj(
                argb -> argb == WHITE ? "|" : (argb & 255) > (argb >> 16 & 255) ? "in" : "out")
            .toList();
    assertThat(String.join("", row)).matches("(out)+\\|+(in)+\\|+(out)+");
  }

  @Test
  void allOfATallPictureIsShown() throws InterruptedException {
    Picture ends =
        thumbnail(
                "cloudloom 2 graph g : canvas { ends = float(abs(uv.y - 0.5) > 0.45) output color = 1 preview { size = vec2(100, 200) } }",
                "ends")
            .picture();
    assertThat(ends.height()).isEqualTo(2 * ends.width());
    assertThat(List.of(ends.argb(0, 0), ends.argb(0, ends.height() - 1))).containsOnly(WHITE);
  }

  @Test
  void aWeatherMapIsSeenFromAbove() throws InterruptedException {
    Thumbnails.Thumbnail map =
        thumbnail(
            "cloudloom 2 graph g : sky { north_east = float(point.x > 900 && point.z < -300) output color = 1 }",
            "north_east");
    Picture picture = map.picture();
    int right = picture.width() - 1;
    assertThat(map.caption()).matches("map \\d+ wide");
    assertThat(
            List.of(
                picture.argb(right, 0),
                picture.argb(0, 0),
                picture.argb(right, picture.height() - 1)))
        .containsExactly(WHITE, 0xff000000, 0xff000000);
  }

  @Test
  void anEditRedrawsOnlyTheNodesThatItReaches() throws InterruptedException {
    String members =
        """
        across = sin(uv.x * 3)
        down = bake(uv.y * uv.y, size: 4)
        both = across * down
        output color = both
        """;
    try (var fixture = new PreviewFixture(PreviewFixture.canvas(members));
        var thumbnails = fixture.thumbnails()) {
      thumbnails.show(List.of("across", "down", "both"));
      fixture.owner.await(() -> !thumbnails.isBusy());
      assertThat(redrawn(fixture, thumbnails, "* 3", "* 5")).containsExactly("across", "both");
      assertThat(redrawn(fixture, thumbnails, "across * down", "across + down"))
          .containsExactly("both");
      assertThat(redrawn(fixture, thumbnails, "uv.y * uv.y", "uv.y * uv.x"))
          .containsExactly("down", "both");
    }
  }

  private static List<String> redrawn(
      PreviewFixture fixture, Thumbnails thumbnails, String old, String fresh)
      throws InterruptedException {
    List<String> ids = List.of("across", "down", "both");
    var before = ids.stream().map(thumbnails::get).toList();
    fixture.replace(old, fresh);
    fixture.owner.await(() -> !thumbnails.isBusy());
    return ids.stream().filter(id -> !before.contains(thumbnails.get(id))).toList();
  }

  @Test
  void aPresetsPictureIsWhatChoosingItWouldShow() throws InterruptedException {
    String text =
        """
        cloudloom 2
        graph g : sky {
          param red: float = 0
          param blue: float = 0
          output color = vec3(red, float(sun_direction.y < 0), blue)
          preset hot : heat { red = 1 }
          preset cold : heat { sun_direction = vec3(0, -1, 0) }
          preset deep : sea { blue = 1 }
        }
        """;
    try (var fixture = new PreviewFixture(text);
        var thumbnails =
            new PresetThumbnails(
                fixture.document,
                fixture.viewSettings,
                fixture.scheduler,
                fixture.owner,
                () -> {})) {
      fixture.viewSettings.move(orbit -> orbit.withSunOnDial(Point2D.ZERO));
      List.of("cold", "deep").forEach(fixture.document.presets()::show);
      assertThat(fixture.pixel(0, 0))
          .as("both families, and the preset's sun")
          .isEqualTo(0xff00ffff);
      fixture.document.presets().hide("cold");
      thumbnails.setWanted(true);
      fixture.owner.await(() -> thumbnails.get("deep") != null);
      assertThat(
              Stream.of("hot", "cold", "deep")
                  .map(name -> requireNonNull(thumbnails.get(name)).argb(0, 0)))
          .containsExactly(0xffff00ff, 0xff00ffff, 0xff0000ff);
    }
  }
}
