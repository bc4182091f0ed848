package dev.varve.internal.parquet.read.skip;

import java.util.List;

/**
 * A condition in SQL's three-valued logic. Literals have the operand's type, are boxed as {@link
 * dev.varve.internal.columnar.value.Values} describes, and are never null.
 */
public sealed interface ScanPredicate {
    enum Operator {
        EQUAL,
        LESS,
        LESS_OR_EQUAL,
        GREATER,
        GREATER_OR_EQUAL
    }

    record Comparison(Operand operand, Operator operator, Object literal) implements ScanPredicate {}

    record In(Operand operand, List<Object> literals) implements ScanPredicate {}

    record StartsWith(Operand operand, String prefix) implements ScanPredicate {}

    record IsNull(Operand operand) implements ScanPredicate {}

    record And(List<ScanPredicate> terms) implements ScanPredicate {}

    record Or(List<ScanPredicate> terms) implements ScanPredicate {}

    record Not(ScanPredicate term) implements ScanPredicate {}

    /** Stands for any condition that the others cannot express. It may be true or false for any row. */
    record Unknown() implements ScanPredicate {}
}
