package dev.cloudloom.compiler.ir;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The cached result of a {@link Walk} from some roots. Passes and analyses walk one program many
 * times over, and values never change, so the first root keeps the result. Threads that race only
 * repeat the work.
 */
final class CachedWalk {
  private final ValueList roots;
  private final ValueList values;
  private @Nullable List<Function> functions;
  private @Nullable ValueList everything;

  private CachedWalk(List<Value> roots) {
    this.roots = ValueList.copyOf(roots);
    this.values = Walk.values(roots, _ -> true);
  }

  static CachedWalk of(List<Value> roots) {
    if (roots.isEmpty()) {
      return new CachedWalk(roots);
    }
    CachedWalk known = roots.getFirst().cachedWalk;
    if (known == null || !known.roots.equals(roots)) {
      known = new CachedWalk(roots);
      roots.getFirst().cachedWalk = known;
    }
    return known;
  }

  ValueList values() {
    return values;
  }

  List<Function> functions() {
    List<Function> known = functions;
    if (known == null) {
      Set<Function> found = new LinkedHashSet<>();
      addFunctions(values, found);
      functions = known = List.copyOf(found);
    }
    return known;
  }

  ValueList everything() {
    ValueList known = everything;
    if (known == null && functions().isEmpty()) {
      everything = known = values;
    } else if (known == null) {
      List<Value> all = new ArrayList<>(values.size());
      // A closed value can be shared by several bodies, as can everything inside a closed loop.
      ValueSet seen = new ValueSet();
      functions().forEach(function -> Walk.addNew(function.body(), seen, all));
      Walk.addNew(values, seen, all);
      everything = known = ValueList.copyOf(all);
    }
    return known;
  }

  private static void addFunctions(ValueList body, Set<Function> found) {
    for (Value value : body) {
      if (value.head instanceof Function callee && !found.contains(callee)) {
        addFunctions(callee.body(), found);
        found.add(callee);
      }
    }
  }
}
