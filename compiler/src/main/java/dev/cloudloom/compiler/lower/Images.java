package dev.cloudloom.compiler.lower;

import dev.cloudloom.compiler.check.ValueType;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Setting;
import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.program.Settings;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The parameters that textures and palettes become when they are written outside a {@code param}.
 */
final class Images {
  private final Set<String> taken;
  private final Map<Content, Parameter> shared = new HashMap<>();
  private final Map<Parameter, Setting> settings = new LinkedHashMap<>();

  private record Content(
      Texture texture, Type type, Parameter.Role role, Parameter.Sampling sampling) {}

  Images(Collection<String> declared) {
    taken = new HashSet<>(declared);
  }

  static Type typeOf(ValueType.Resource type) {
    return new Type.Image(type == ValueType.Resource.TEXTURE3D ? 3 : 2);
  }

  static Parameter.Role roleOf(ValueType.Resource type) {
    return switch (type) {
      case TEXTURE2D, TEXTURE3D -> Parameter.Role.TEXTURE;
      case PALETTE -> Parameter.Role.PALETTE;
      case GRADIENT -> Parameter.Role.GRADIENT;
      case CURVE -> Parameter.Role.CURVE;
    };
  }

  /** The parameter to read a texture or a palette through. */
  Parameter parameter(Lowered image) {
    if (image instanceof Lowered.Pixels(Parameter wanted, Texture texture)) {
      return shared.computeIfAbsent(
          new Content(texture, wanted.type(), wanted.role(), wanted.sampling()),
          _ -> add(wanted, texture));
    }
    return ((Lowered.Supplied) image).parameter();
  }

  private Parameter add(Parameter wanted, Texture texture) {
    String name = wanted.name();
    for (int i = 2; !taken.add(name); i++) {
      name = wanted.name() + "_" + i;
    }
    Parameter parameter =
        new Parameter(
            name, wanted.type(), wanted.role(), wanted.storage(), null, wanted.sampling(), "", "");
    settings.put(parameter, texture);
    return parameter;
  }

  /** Those that a program reads, with their pixels. */
  Settings readBy(List<Value> roots) {
    if (settings.isEmpty()) {
      return Settings.NONE;
    }
    Set<Parameter> read = new HashSet<>();
    for (Value value : Walk.everything(roots)) {
      if (value.expr() instanceof Expr.Uniform(Parameter parameter)) {
        read.add(parameter);
      }
    }
    Map<Parameter, Setting> kept = new LinkedHashMap<>(settings);
    kept.keySet().retainAll(read);
    return new Settings(kept);
  }
}
