package dev.cloudloom.editor.window;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.cloudloom.compiler.check.Catalogue;
import dev.cloudloom.compiler.graph.Definition;
import dev.cloudloom.compiler.graph.edit.Adopting;
import dev.cloudloom.compiler.graph.edit.Draft;
import dev.cloudloom.compiler.graph.edit.Heading;
import dev.cloudloom.compiler.graph.edit.Relocating;
import dev.cloudloom.compiler.graph.edit.Signatures;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.editor.document.Crumb;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.look.Look;
import dev.cloudloom.editor.look.Pills;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.InputFiles;
import dev.cloudloom.grammar.parse.Parser;
import dev.cloudloom.grammar.syntax.Graph;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The way to the definition being viewed, and a menu of the file's others. */
final class Breadcrumbs extends HBox {
  private final Document document;
  private final Questions questions;
  private List<String> shown = List.of();

  Breadcrumbs(Document document, Questions questions) {
    super(2);
    this.document = document;
    this.questions = questions;
    setAlignment(Pos.CENTER_LEFT);
    getStyleClass().add("crumbs");
    document.on(Document.Event.GRAPH, this::update);
    update();
  }

  private String title(Definition definition) {
    Graph graph = document.root().file().graph();
    return !definition.isGraph()
        ? definition.node()
        : graph == null ? "no graph" : graph.name().text();
  }

  private void update() {
    List<Crumb> trail = document.trail();
    List<String> titles =
        trail.stream()
            .map(crumb -> title(crumb.definition()) + (crumb.foreign() == null ? "" : " "))
            .toList();
    if (titles.equals(shown)) {
      return;
    }
    shown = titles;
    getChildren().setAll(definitions());
    for (int i = 0; i < trail.size(); i++) {
      int steps = i + 1;
      var crumb = new Button(titles.get(i).strip());
      crumb.setMnemonicParsing(false);
      crumb.setFocusTraversable(false);
      crumb.getStyleClass().addAll(Styles.FLAT, steps == trail.size() ? "crumb-last" : "crumb");
      crumb.setOnAction(
          _ -> {
            if (steps == trail.size()) {
              describe();
            } else {
              document.leave(steps);
            }
          });
      if (i > 0) {
        getChildren().add(new FontIcon(Feather.CHEVRON_RIGHT));
      }
      getChildren().add(crumb);
    }
    Catalogue.Entry foreign = trail.getLast().foreign();
    if (foreign != null) {
      var copy = new Button("Copy into this file to edit", new FontIcon(Feather.LOCK));
      copy.getStyleClass().addAll(Styles.SMALL, Styles.BUTTON_OUTLINED);
      copy.setFocusTraversable(false);
      copy.setOnAction(_ -> adopt(foreign));
      getChildren().add(copy);
    }
  }

  private void adopt(Catalogue.Entry entry) {
    Definition definition = document.graph().definition();
    int own = (int) document.trail().stream().takeWhile(crumb -> crumb.foreign() == null).count();
    document.leave(own);
    if (document.edit("Copy node", draft -> Adopting.node(draft, entry))) {
      document.view(definition);
    }
  }

  private MenuButton definitions() {
    var menu = new MenuButton(null, new FontIcon(Feather.LAYERS));
    menu.getStyleClass().addAll(Styles.FLAT, Styles.BUTTON_ICON, Tweaks.NO_ARROW, "tool");
    menu.setTooltip(new Tooltip("The graph and the nodes of this file"));
    menu.setFocusTraversable(false);
    menu.getItems().add(new MenuItem());
    menu.setOnShowing(
        _ -> {
          menu.getItems()
              .setAll(
                  Definition.allOf(document.root().file()).stream()
                      .map(
                          definition ->
                              Menus.item(
                                  title(definition),
                                  definition.isGraph() ? Feather.CLOUD : Feather.BOX,
                                  null,
                                  () -> document.view(definition)))
                      .toList());
          menu.getItems()
              .addAll(
                  new SeparatorMenuItem(),
                  Look.item("Name and description…", this::describe),
                  Look.item("Use the nodes of another file…", this::addImport));
          for (String path : Heading.imports(document.root())) {
            menu.getItems()
                .add(
                    Look.item(
                        "Stop using " + path,
                        () ->
                            document.edit(
                                "Remove import", draft -> Heading.removeImport(draft, path))));
          }
        });
    return menu;
  }

  private void describe() {
    if (!document.checkEditable()) {
      return;
    }
    var name = new TextField(shown.getLast().strip());
    var description = new TextArea(Heading.description(document.graph()));
    description.setWrapText(true);
    description.setPrefRowCount(4);
    description.setPromptText("Exports and the search show this");
    boolean isGraph = document.graph().definition().isGraph();
    Kind now = document.graph().kind().orElse(Kind.CANVAS);
    var kind = new Pills<>(List.of(Kind.values()), now, each -> Look.sentence(each.word()));
    kind.setVisible(isGraph);
    Consumer<Draft> change =
        draft -> {
          Heading.describe(draft, description.getText());
          if (isGraph) {
            Heading.setKind(draft, kind.chosen().getValue());
          }
          Signatures.rename(draft, name.getText());
        };
    questions.ask(
        isGraph ? "This graph" : "This node",
        Questions.form(
            List.of(
                Map.entry("Name", name),
                Map.entry("Kind", kind),
                Map.entry("Description", description))),
        Questions.Answer.main("Change", () -> edit("Describe", change)));
  }

  private void addImport() {
    var path = new TextField();
    path.setPromptText("my_nodes.cloud");
    Path folder = document.folder();
    questions.ask(
        "Use the nodes of another file",
        Questions.browsable(
            path, () -> Saving.chooser(folder, "*.cloud").showOpenDialog(getScene().getWindow())),
        Questions.Answer.main(
            "Import",
            () -> {
              Path file = folder.resolve(path.getText().strip());
              Parser.parse(InputFiles.source(file)).orThrow();
              edit("Import", draft -> Heading.addImport(draft, Relocating.way(folder, file)));
            }));
  }

  /** A refusal leaves the question open. */
  private void edit(String label, Consumer<Draft> change) {
    if (!document.edit(label, change)) {
      throw new InputException(document.notice());
    }
  }
}
