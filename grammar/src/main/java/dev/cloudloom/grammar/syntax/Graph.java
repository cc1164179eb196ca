package dev.cloudloom.grammar.syntax;

import dev.cloudloom.grammar.Span;
import java.util.List;

/**
 * {@code graph name : kind { members }}.
 *
 * @param members never a {@link Member.Return}, {@link Member.Next} or {@link Member.Until}
 */
public record Graph(String doc, Name name, Name kind, List<Member> members, Span span) {}
