package dev.cloudloom.compiler.ir;

import dev.cloudloom.grammar.Span;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One node of the IR, equal only to itself. A {@link Builder} makes them. Its name and origin are
 * hints for people and never change what it means.
 */
public final class Value {
  /**
   * Identifies the builder, within which ids are unique, without keeping its other values alive.
   */
  final Object builderId;

  final int id;

  /** See {@link ValueTable}. */
  final Object head;

  private final Expr expr;
  private final Type type;
  private final ValueList operands;
  private final Set<Scope> freeScopes;
  private final boolean closed;
  private final @Nullable Span origin;
  private @Nullable String name;

  /** See {@link StructuralKey#structuralHash}. */
  final int structuralHash;

  /** The last walk that started here. */
  @Nullable CachedWalk cachedWalk;

  @SuppressWarnings("ReferenceEquality")
  Value(
      Object builderId,
      int id,
      Object head,
      Expr expr,
      ValueList operands,
      Type type,
      @Nullable Span origin) {
    this.builderId = builderId;
    this.id = id;
    this.head = head;
    this.expr = expr;
    this.type = type;
    this.operands = operands;
    this.freeScopes = Scope.freeIn(expr, operands);
    this.closed = freeScopes == Scope.NONE;
    this.structuralHash = closed ? id : StructuralKey.structuralHash(head, operands);
    this.origin = origin;
  }

  public Expr expr() {
    return expr;
  }

  public Type type() {
    return type;
  }

  public ValueList operands() {
    return operands;
  }

  public Value operand(int index) {
    return operands.array[index];
  }

  /** The scopes whose variables this reads, however indirectly, and does not itself bind. */
  public Set<Scope> freeScopes() {
    return freeScopes;
  }

  /**
   * Whether it reads no variable of a loop or function around it, and so means the same everywhere.
   */
  public boolean isClosed() {
    return closed;
  }

  /** Whether it needs no computing: it is a constant, input, uniform or variable. */
  public boolean isLeaf() {
    return operands.isEmpty() && !(expr instanceof Expr.Call);
  }

  public boolean is(Op op) {
    return head == op;
  }

  public @Nullable Literal literal() {
    return head instanceof Literal literal ? literal : null;
  }

  /** Whether it is a constant with this number in every component. */
  public boolean isAll(double number) {
    return head instanceof Literal literal && literal.isAll(number);
  }

  /** The place in the source that it was first made for. */
  public @Nullable Span origin() {
    return origin;
  }

  /** What the graph calls it. Not unique, and not always legal in a target's language. */
  public @Nullable String name() {
    return name;
  }

  void name(String name) {
    this.name = name;
  }

  @Override
  public boolean equals(Object other) {
    return this == other;
  }

  /** The order of creation, which keeps hashed collections the same from run to run. */
  @Override
  public int hashCode() {
    return id;
  }

  @Override
  public String toString() {
    return (name == null ? "%" + id : name) + ": " + type;
  }
}
