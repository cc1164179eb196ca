package dev.cloudloom.compiler.typed;

import dev.cloudloom.compiler.types.Coordinate;
import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.grammar.Span;
import dev.cloudloom.grammar.syntax.Name;
import java.util.List;

/** A named value: a binding, parameter, input, output or loop variable. Equal only to itself. */
public final class Symbol {
  private final Name name;
  private final List<Coordinate> field;
  private ValueType type;
  private List<Coordinate> sampledOver = List.of();

  /** A binding, whose type is invalid until it has been checked. */
  public Symbol(Name name) {
    this(name, ValueType.Invalid.INVALID, List.of());
  }

  public Symbol(Name name, ValueType type, List<Coordinate> field) {
    this.name = name;
    this.type = type;
    this.field = field;
  }

  public String name() {
    return name.text();
  }

  public Name declaration() {
    return name;
  }

  /** Where it is declared. */
  public Span span() {
    return name.span();
  }

  public ValueType type() {
    return type;
  }

  /** What a field input is a function of; empty for anything else. */
  public List<Coordinate> field() {
    return field;
  }

  public boolean isField() {
    return !field.isEmpty();
  }

  /** The coordinates of a field input that it is wired to; empty if there is none. */
  public List<Coordinate> sampledOver() {
    return sampledOver;
  }

  public void setType(ValueType type) {
    this.type = type;
  }

  public void setSampledOver(List<Coordinate> coordinates) {
    sampledOver = coordinates;
  }
}
