package dev.varve.internal.sql.expression;

/** An expression that needs an operator of its own, so that the planner replaces it with that operator's column. */
public interface Planned extends Expression {}
