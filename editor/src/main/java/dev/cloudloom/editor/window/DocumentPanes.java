package dev.cloudloom.editor.window;

import dev.cloudloom.editor.canvas.model.NodeDecorations;
import dev.cloudloom.editor.code.GeneratedPane;
import dev.cloudloom.editor.code.SourcePane;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.handles.CloudTools;
import dev.cloudloom.editor.handles.HandleLayer;
import dev.cloudloom.editor.handles.HandleModel;
import dev.cloudloom.editor.inspector.InspectorPane;
import dev.cloudloom.editor.paint.MapPane;
import dev.cloudloom.editor.preview.ViewSettings;
import dev.cloudloom.editor.reference.ReferencePanel;
import dev.cloudloom.editor.timeline.TimelinePane;
import dev.cloudloom.editor.ui.EditorTheme;
import dev.cloudloom.editor.ui.Visibility;
import dev.cloudloom.editor.ui.Widgets;
import dev.cloudloom.editor.viewer.PreviewDecorations;
import dev.cloudloom.editor.viewer.PreviewPane;
import java.util.ArrayList;
import java.util.List;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;

/** The panes that show one document beside its graph. */
final class DocumentPanes implements AutoCloseable {
  private final Document document;

  private final BooleanProperty large = new SimpleBooleanProperty();
  private final ViewSettings viewSettings;
  private final PreviewDecorations decorations;
  private final PreviewPane preview;
  private final InspectorPane inspector;
  private final ReferencePanel reference;
  private final TimelinePane timeline;
  private final List<Runnable> closers = new ArrayList<>();

  DocumentPanes(Document document, EditorTheme theme) {
    this.document = document;
    viewSettings = new ViewSettings(document, Platform::runLater);
    preview = new PreviewPane(document, viewSettings, theme);
    decorations =
        new PreviewDecorations(
            document, viewSettings, preview.scheduler(), theme, Visibility.of(preview));
    inspector = new InspectorPane(document, viewSettings, preview.scheduler(), theme);
    closers.add(inspector::close);
    preview.onPicture(inspector::followKeys);
    timeline = new TimelinePane(document, viewSettings, preview, theme);
    preview.addTool(
        Widgets.toggle(
            Feather.MAXIMIZE_2, "Large preview", "Give the preview most of the window", large));
    preview.addTool(
        Widgets.toggle(
            Feather.ACTIVITY,
            "Cost overlay",
            "Show each node's share of a pixel's work",
            decorations.showsCosts()));
    reference = new ReferencePanel(document, viewSettings, preview);
    closers.add(reference::close);
    var handles = new HandleModel(document, viewSettings, Platform::runLater);
    preview.addLayer(new HandleLayer(handles, handles::inPreview));
    preview.addLayer(new CloudTools(document, viewSettings, handles, preview));
    handles.onChange(preview::repaint);
    preview.onPicture(handles::followTime);
    new MapPane(document, viewSettings, handles, preview)
        .isOpen()
        .subscribe((_, open) -> large.set(open || large.get()));
    closers.addAll(
        List.of(handles::close, viewSettings::close, decorations::close, preview::close));
  }

  /** Whether the preview is to have most of the window. */
  BooleanProperty large() {
    return large;
  }

  /** The top of the right column. */
  PreviewPane preview() {
    return preview;
  }

  /** The bottom of the right column. */
  Region inspector() {
    return inspector;
  }

  BooleanProperty showsTimeline() {
    return timeline.visibleProperty();
  }

  /** Across the bottom. */
  Region timeline() {
    return timeline;
  }

  /** A tab of the drawer under the graph. It is asked for when it is first opened. */
  Region source() {
    var pane = new SourcePane(document);
    closers.add(pane::close);
    return pane;
  }

  /** The same. */
  Region generated() {
    var pane = new GeneratedPane(document);
    closers.add(pane::close);
    return pane;
  }

  ReferencePanel reference() {
    return reference;
  }

  ViewSettings viewSettings() {
    return viewSettings;
  }

  NodeDecorations decorations() {
    return decorations;
  }

  BooleanProperty showsThumbnails() {
    return decorations.showsThumbnails();
  }

  BooleanProperty showsCosts() {
    return decorations.showsCosts();
  }

  @Override
  public void close() {
    closers.forEach(Runnable::run);
  }
}
