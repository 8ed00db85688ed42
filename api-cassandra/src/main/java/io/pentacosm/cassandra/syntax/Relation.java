package io.pentacosm.cassandra.syntax;

/**
 * One part of a WHERE or IF clause.
 *
 * @param target a column, an element or field of one, a tuple of columns, or a call such as {@code token(k)}
 * @param value for IN, a marker or the candidates as {@link Term.Brackets}
 */
public record Relation(Term target, Operator operator, Term value) {}
