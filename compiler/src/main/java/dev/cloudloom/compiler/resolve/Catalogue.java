package dev.cloudloom.compiler.resolve;

import dev.cloudloom.compiler.diagnostics.ErrorCollector;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.types.TypeNames;
import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.grammar.syntax.CloudFile;
import dev.cloudloom.grammar.syntax.Name;
import dev.cloudloom.grammar.syntax.Node;
import dev.cloudloom.grammar.syntax.TypeName;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Finds nodes by name as the checker would, without checking anything. It reads each import once,
 * and one that cannot be read has no nodes. Thread-safe.
 */
public final class Catalogue {
  private final UnitLoader units;
  private final Path folder;

  public Catalogue(List<Source> library, Path folder) {
    this.units =
        new UnitLoader(library, UnitLoader.Reading.AS_WRITTEN, new ErrorCollector(), _ -> {});
    this.folder = folder;
  }

  public synchronized View seenFrom(CloudFile file) {
    return new View(units.link(file, folder));
  }

  /** The nodes that one file can call. */
  public final class View {
    private final CompilationUnit unit;

    private View(CompilationUnit unit) {
      this.unit = unit;
    }

    public Catalogue catalogue() {
      return Catalogue.this;
    }

    public CloudFile file() {
      return unit.file();
    }

    /** What names mean at the top of the file. */
    public NameScope scope() {
      return new NameScope(this::lookUp);
    }

    public Migration migration() {
      return new Migration(file(), scope());
    }

    /** Whether each of the file's imports could be read, so that all its calls are known. */
    public boolean hasEveryImport() {
      return !unit.lacksImport;
    }

    /** One of the file's own nodes. */
    public Entry entry(Node node) {
      return new Entry(node, this);
    }

    /** The overloads that a name means. */
    public List<Entry> named(String name) {
      return lookUp(name).stream()
          .map(node -> new Entry(node.syntax(), new View(node.unit())))
          .toList();
    }

    private List<NodeDeclaration> lookUp(String name) {
      synchronized (Catalogue.this) {
        return units.lookUp(unit, name);
      }
    }

    /** Every name that means a node, in no order. */
    public List<String> names() {
      synchronized (Catalogue.this) {
        return List.copyOf(units.visibleFrom(unit));
      }
    }
  }

  /**
   * One declaration of a node.
   *
   * @param view from the file that declares it
   */
  public record Entry(Node syntax, View view) {
    public String name() {
      return syntax.name().text();
    }

    public boolean isCore() {
      return view.unit.origin() == CompilationUnit.Origin.CORE;
    }

    /** The name of its file in the library; empty for a user's node. */
    public String category() {
      return view.unit.origin() == CompilationUnit.Origin.USER
          ? ""
          : view.file().source().name().replaceFirst("\\.cloud$", "");
    }

    /** All that a type in its signature can be, narrowest first; none if it is no type. */
    public List<ValueType> types(TypeName written) {
      ValueType plain = TypeNames.named(written.span().text());
      if (written.length() == null && plain != null) {
        return List.of(plain);
      }
      List<Map<String, ValueType>> choices = new ArrayList<>();
      for (Node.TypeVariable variable : syntax.typeVariables()) {
        for (Name family : variable.families()) {
          for (Scalar scalar : TypeNames.scalar(family.text()).stream().toList()) {
            Stream.of(1, 2, 3, 4)
                .forEach(
                    width ->
                        choices.add(
                            Map.of(variable.name().text(), ValueType.of(scalar.times(width)))));
          }
        }
      }
      if (choices.isEmpty()) {
        choices.add(Map.of());
      }
      return choices.stream()
          .map(variables -> TypeNames.resolve(written, variables, new ErrorCollector()))
          .filter(type -> !(type instanceof ValueType.Invalid))
          .distinct()
          .toList();
    }
  }
}
