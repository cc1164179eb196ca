package dev.cloudloom.editor.viewer;

import dev.cloudloom.compiler.graph.Pin;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.editor.canvas.Decor;
import dev.cloudloom.editor.cost.Shares;
import dev.cloudloom.editor.document.Analysis;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.document.Lane;
import dev.cloudloom.editor.look.Images;
import dev.cloudloom.editor.look.Look;
import dev.cloudloom.editor.preview.Thumbnails;
import dev.cloudloom.editor.preview.Viewing;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.render.Picture;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.image.Image;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** Thumbnails and costs, for the canvas to draw on its nodes. */
public final class NodeDecor implements Decor, AutoCloseable {
  private final Document document;
  private final Viewing viewing;
  private final Look look;
  private final Thumbnails thumbnails;
  private final Lane profiles = new Lane("cost", Platform::runLater);
  private final List<Runnable> listeners = new ArrayList<>();
  private final Map<Picture, Image> images = new WeakHashMap<>();
  private final BooleanProperty showsThumbnails = new SimpleBooleanProperty(true);
  private final BooleanProperty showsCosts = new SimpleBooleanProperty();
  private final ObservableValue<Boolean> active;
  private List<String> visible = List.of();
  private Map<String, Shares.Share> shares = Map.of();

  public NodeDecor(Document document, Viewing viewing, Look look, ObservableValue<Boolean> active) {
    this.document = document;
    this.viewing = viewing;
    this.look = look;
    this.active = active;
    thumbnails = new Thumbnails(document, viewing, Platform::runLater, this::changed);
    active.subscribe((_, _) -> visible(visible));
    showsThumbnails.subscribe(
        (_, _) -> {
          visible(visible);
          changed();
        });
    showsCosts.subscribe((_, _) -> profile());
    look.dark().subscribe((_, _) -> images.clear());
    document.on(Document.Event.ANALYSIS, this::profile);
    document.on(Document.Event.VIEW, () -> shares = Map.of());
    viewing.onChange(
        new Runnable() {
          private List<Object> last = List.of();

          @Override
          public void run() {
            List<Object> now = List.of(Optional.ofNullable(viewing.output()), viewing.preset());
            if (!now.equals(last)) {
              last = now;
              profile();
            }
          }
        });
  }

  public BooleanProperty showsThumbnails() {
    return showsThumbnails;
  }

  public BooleanProperty showsCosts() {
    return showsCosts;
  }

  private void changed() {
    listeners.forEach(Runnable::run);
  }

  private void profile() {
    Analysis analysis = document.analysis();
    Program program = analysis.program();
    changed();
    if (!showsCosts.get() || program == null) {
      return;
    }
    Settings settings = program.defaults().with(viewing.overrides().apply(program));
    profiles.run(
        0,
        () -> {
          try {
            Map<String, Shares.Share> found = Shares.of(analysis.graph(), program, settings);
            return () -> {
              shares =
                  analysis.graph().definition().equals(document.graph().definition())
                      ? found
                      : Map.of();
              changed();
            };
          } catch (InputException e) {
            return () -> {
              showsCosts.set(false);
              document.tell("Costs cannot be shown: " + e.getMessage());
            };
          }
        });
  }

  @Override
  public @Nullable Image thumbnail(String id) {
    Thumbnails.Thumbnail thumbnail = showsThumbnails.get() ? thumbnails.get(id) : null;
    return thumbnail == null
        ? null
        : images.computeIfAbsent(thumbnail.picture(), _ -> opaque(thumbnail));
  }

  private Image opaque(Thumbnails.Thumbnail thumbnail) {
    Picture picture = thumbnail.picture();
    Color card = look.colors().card();
    int back =
        thumbnail.uniform()
            ? Picture.pack(
                (float) card.getRed(), (float) card.getGreen(), (float) card.getBlue(), 1)
            : Backdrop.plain(look.dark().get());
    var flat = new Picture(picture.width(), picture.height());
    Arrays.setAll(flat.argb(), i -> over(picture.argb()[i], back));
    return Images.of(flat);
  }

  private static int over(int front, int back) {
    int alpha = front >>> 24;
    int mixed = 0xff;
    for (int shift = 16; shift >= 0; shift -= 8) {
      mixed =
          mixed << 8
              | ((front >> shift & 255) * alpha + (back >> shift & 255) * (255 - alpha)) / 255;
    }
    return mixed;
  }

  @Override
  public Caption caption(String id) {
    Thumbnails.Thumbnail thumbnail = thumbnails.get(id);
    return thumbnail == null
        ? new Caption("", false)
        : new Caption(thumbnail.caption(), thumbnail.uniform());
  }

  @Override
  public @Nullable Badge badge(String id) {
    Shares.Share share = showsCosts.get() ? shares.get(id) : null;
    if (share == null) {
      return null;
    }
    double heat = Math.min(1, Math.sqrt(share.ofPixel() / 0.35));
    return new Badge(
        share.words(),
        share.oncePerFrame()
            ? Color.web("#2f7fe0")
            : share.ofPixel() < 0.01
                ? look.colors().edge()
                : Color.hsb(135 * (1 - heat), 0.8, 0.58 + 0.27 * heat));
  }

  @Override
  public void visible(List<String> ids) {
    visible = ids;
    thumbnails.show(active.getValue() && showsThumbnails.get() ? ids : List.of());
  }

  @Override
  public void onChange(Runnable redraw) {
    listeners.add(redraw);
  }

  @Override
  public @Nullable Pin previewed() {
    return viewing.output();
  }

  @Override
  public void preview(@Nullable Pin output) {
    viewing.takeOver(output);
  }

  @Override
  public void close() {
    thumbnails.close();
    profiles.close();
  }
}
