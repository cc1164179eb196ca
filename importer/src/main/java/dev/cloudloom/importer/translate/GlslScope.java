package dev.cloudloom.importer.translate;

import dev.cloudloom.importer.flow.GlslType;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The variables and structs that one block declares. */
final class GlslScope {
  private final @Nullable GlslScope outer;
  private final Map<String, Variable> variables = new LinkedHashMap<>();
  private final Map<String, GlslType> structs = new HashMap<>();

  GlslScope(@Nullable GlslScope outer) {
    this.outer = outer;
  }

  void declare(String name, Variable variable) {
    variables.put(name, variable);
  }

  void declare(GlslType.Struct struct) {
    structs.put(struct.name(), struct);
  }

  Collection<Variable> own() {
    return variables.values();
  }

  @Nullable Variable variable(String name) {
    Variable own = variables.get(name);
    return own != null || outer == null ? own : outer.variable(name);
  }

  @Nullable GlslType struct(String name) {
    GlslType own = structs.get(name);
    return own != null || outer == null ? own : outer.struct(name);
  }

  List<String> names() {
    return Stream.concat(
            variables.keySet().stream(), outer == null ? Stream.empty() : outer.names().stream())
        .toList();
  }
}
