package dev.cloudloom.editor.viewer;

import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.editor.canvas.model.NodeDecorations;
import dev.cloudloom.editor.cost.NodeCosts;
import dev.cloudloom.editor.document.Analysis;
import dev.cloudloom.editor.document.BackgroundWorker;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.preview.PreviewScheduler;
import dev.cloudloom.editor.preview.Thumbnails;
import dev.cloudloom.editor.preview.ViewSettings;
import dev.cloudloom.editor.ui.EditorTheme;
import dev.cloudloom.editor.ui.FxImages;
import dev.cloudloom.editor.ui.ThemeColors;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.graph.Pin;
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
public final class PreviewDecorations implements NodeDecorations, AutoCloseable {
  private final Document document;
  private final ViewSettings viewSettings;
  private final EditorTheme theme;
  private final Thumbnails thumbnails;
  private final BackgroundWorker profiles = new BackgroundWorker("cost", Platform::runLater);
  private final List<Runnable> listeners = new ArrayList<>();
  private final Map<Picture, Image> images = new WeakHashMap<>();
  private final BooleanProperty showsThumbnails = new SimpleBooleanProperty(true);
  private final BooleanProperty showsCosts = new SimpleBooleanProperty();
  private final ObservableValue<Boolean> active;
  private @Nullable ThemeColors imageColors;
  private List<String> visible = List.of();
  private Map<String, NodeCosts.Share> shares = Map.of();

  public PreviewDecorations(
      Document document,
      ViewSettings viewSettings,
      PreviewScheduler preview,
      EditorTheme theme,
      ObservableValue<Boolean> active) {
    this.document = document;
    this.viewSettings = viewSettings;
    this.theme = theme;
    this.active = active;
    thumbnails = new Thumbnails(document, viewSettings, preview, Platform::runLater, this::changed);
    active.subscribe((_, _) -> visible(visible));
    showsThumbnails.subscribe(
        (_, _) -> {
          visible(visible);
          changed();
        });
    showsCosts.subscribe((_, _) -> profile());

    document.on(Document.Event.ANALYSIS, this::profile);
    document.on(Document.Event.VIEW, () -> shares = Map.of());
    viewSettings.onChange(
        new Runnable() {
          private List<Object> last = List.of();

          @Override
          public void run() {
            List<Object> now =
                List.of(Optional.ofNullable(viewSettings.output()), document.presets().allShown());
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
    Settings settings = program.defaults().with(viewSettings.overrides().apply(program));
    profiles.replace(
        0,
        () -> {
          try {
            Map<String, NodeCosts.Share> found = NodeCosts.of(analysis.graph(), program, settings);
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
    if (!theme.colors().equals(imageColors)) {
      imageColors = theme.colors();
      images.clear();
    }
    Thumbnails.Thumbnail thumbnail = showsThumbnails.get() ? thumbnails.get(id) : null;
    return thumbnail == null
        ? null
        : images.computeIfAbsent(thumbnail.picture(), _ -> opaque(thumbnail));
  }

  private Image opaque(Thumbnails.Thumbnail thumbnail) {
    Picture picture = thumbnail.picture();
    Color card = theme.colors().card();
    int back =
        thumbnail.uniform()
            ? Picture.pack(
                (float) card.getRed(), (float) card.getGreen(), (float) card.getBlue(), 1)
            : Backdrop.plain(theme.dark().get());
    var flat = new Picture(picture.width(), picture.height());
    Arrays.setAll(flat.argb(), i -> over(picture.argb()[i], back));
    return FxImages.of(flat);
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
    NodeCosts.Share share = showsCosts.get() ? shares.get(id) : null;
    if (share == null) {
      return null;
    }
    double heat = Math.min(1, Math.sqrt(share.ofPixel() / 0.35));
    return new Badge(
        share.words(),
        share.oncePerFrame()
            ? Color.web("#2f7fe0")
            : share.ofPixel() < 0.01
                ? theme.colors().edge()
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
    return viewSettings.output();
  }

  @Override
  public void preview(@Nullable Pin output) {
    viewSettings.showOutput(output);
  }

  @Override
  public void close() {
    thumbnails.close();
    profiles.close();
  }
}
