package dev.varve.internal.parquet.read.skip;

import java.util.List;

/**
 * A condition in SQL's three-valued logic. Literals have the operand's type, are boxed as {@link
 * dev.varve.internal.columnar.value.Values} describes, and are never null.
 */
public sealed interface ScanPredicate {
    @SuppressWarnings(
            "ClassInitializationDeadlock") // Without default methods, making a record does not initialize this.
    ScanPredicate UNKNOWN = new Unknown();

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

    /** The test that a SQL function or operator of this name makes of an operand and values that are not NULL. */
    static ScanPredicate test(String name, Operand operand, List<Object> literals) {
        return switch (name) {
            case "isnull" -> new IsNull(operand);
            case "isnotnull" -> new Not(new IsNull(operand));
            case "=" -> new Comparison(operand, Operator.EQUAL, literals.get(0));
            case "<>" -> new Not(test("=", operand, literals));
            case "<=>" -> new And(List.of(test("isnotnull", operand, literals), test("=", operand, literals)));
            case "<" -> new Comparison(operand, Operator.LESS, literals.get(0));
            case "<=" -> new Comparison(operand, Operator.LESS_OR_EQUAL, literals.get(0));
            case ">" -> new Comparison(operand, Operator.GREATER, literals.get(0));
            case ">=" -> new Comparison(operand, Operator.GREATER_OR_EQUAL, literals.get(0));
            case "in" -> literals.isEmpty() ? UNKNOWN : new In(operand, literals);
            case "startswith" -> literals.get(0) instanceof String prefix ? new StartsWith(operand, prefix) : UNKNOWN;
            default -> UNKNOWN;
        };
    }
}
