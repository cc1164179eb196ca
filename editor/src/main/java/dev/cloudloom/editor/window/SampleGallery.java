package dev.cloudloom.editor.window;

import dev.cloudloom.assets.Png;
import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.editor.preview.StillPictures;
import dev.cloudloom.editor.ui.Widgets;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.InputFiles;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.grammar.parse.Parser;
import dev.cloudloom.grammar.syntax.Graph;
import dev.cloudloom.render.DiskCache;
import dev.cloudloom.render.Picture;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Insets;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** A card for each sample. Its picture is rendered in the background the first time, and kept. */
record SampleGallery(Path samples, DiskCache cache, Compiler compiler) {
  private static final int WIDTH = 256;
  private static final int HEIGHT = 144;
  private static final String PICTURE = "picture.png";

  Region build(Consumer<Path> open) {
    var cards = new FlowPane(18, 18);
    cards.setPadding(new Insets(16, 0, 0, 0));
    List<Supplier<Runnable>> work = new ArrayList<>();
    for (Path file : files()) {
      var picture = new ImageView();
      picture.setFitWidth(WIDTH);
      picture.setFitHeight(HEIGHT);
      picture.setPreserveRatio(true);
      var frame = new StackPane(picture);
      frame.getStyleClass().add("sample-picture");
      frame.setMinSize(WIDTH, HEIGHT);
      String name = NewGraphs.stem(String.valueOf(file.getFileName()));
      Label doc = Widgets.label("", "dim", "sample-doc");
      doc.setWrapText(true);
      var body =
          new VBox(
              frame, Widgets.label(Widgets.sentence(name.replace('_', ' ')), "sample-name"), doc);
      body.setPrefWidth(WIDTH);
      var card = new Button(null, body);
      card.setAccessibleText(name);
      card.getStyleClass().add("sample");
      card.setOnAction(_ -> open.accept(file));
      cards.getChildren().add(card);
      work.add(() -> describe(file, doc, picture));
    }
    Thread.ofPlatform()
        .name("cloudloom-gallery")
        .daemon()
        .start(() -> work.stream().map(Supplier::get).toList().forEach(Runnable::run));
    return cards;
  }

  private List<Path> files() {
    try (Stream<Path> all = Files.list(samples)) {
      return all.filter(file -> file.toString().endsWith(".cloud")).sorted().toList();
    } catch (IOException e) {
      return List.of();
    }
  }

  /** Fills in the words, which are quick, and gives the drawing that is left to do. */
  private Runnable describe(Path file, Label doc, ImageView picture) {
    try {
      Source source = InputFiles.source(file);
      Graph graph = Parser.parse(source).file().graph();
      Platform.runLater(
          () -> doc.setText(graph == null ? "" : graph.doc().replace('\n', ' ').replace("`", "")));
      return () -> draw(file, source, doc, picture);
    } catch (InputException e) {
      explain(e, doc);
      return () -> {};
    }
  }

  private void draw(Path file, Source source, Label doc, ImageView picture) {
    try {
      byte[] png =
          cache
              .entry(DiskCache.build() + "\n" + source.text(), () -> Map.of(PICTURE, render(file)))
              .get(PICTURE);
      var image = new Image(new ByteArrayInputStream(png));
      Platform.runLater(() -> picture.setImage(image));
    } catch (InputException e) {
      explain(e, doc);
    }
  }

  private byte[] render(Path file) {
    Picture still = StillPictures.of(compiler.compile(file, Overrides.NONE), WIDTH, HEIGHT);
    return Png.encode(still.width(), still.height(), still.argb());
  }

  private static void explain(InputException refusal, Label doc) {
    Platform.runLater(() -> doc.setText(refusal.diagnostics().getFirst().message()));
  }
}
