package dev.varve.internal.spark.read;

import static dev.varve.internal.parquet.read.skip.ScanPredicate.UNKNOWN;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.parquet.read.skip.Operand;
import dev.varve.internal.parquet.read.skip.ScanPredicate;
import dev.varve.internal.parquet.read.skip.ScanPredicate.Operator;
import dev.varve.internal.spark.cluster.SparkVersion;
import dev.varve.internal.spark.cluster.Types;
import dev.varve.variant.VariantPath;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.VariantGet;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Translates Spark's predicates into those of a scan. What has no counterpart is unknown, and rules nothing out. */
public record Predicates(StructType schema) {

    public ScanPredicate all(List<Predicate> predicates) {
        return new ScanPredicate.And(predicates.stream().map(this::translate).toList());
    }

    ScanPredicate translate(Expression expression) {
        if (!(expression instanceof Predicate predicate)) {
            Operand flag = operand(expression);
            return flag == null ? UNKNOWN : new ScanPredicate.Comparison(flag, Operator.EQUAL, true);
        }
        List<Expression> arguments = List.of(predicate.children());
        return switch (predicate.name()) {
            case "ALWAYS_TRUE" -> new ScanPredicate.And(List.of());
            case "ALWAYS_FALSE" -> new ScanPredicate.Or(List.of());
            case "BOOLEAN_EXPRESSION" -> translate(arguments.get(0));
            case "AND" ->
                new ScanPredicate.And(arguments.stream().map(this::translate).toList());
            case "OR" ->
                new ScanPredicate.Or(arguments.stream().map(this::translate).toList());
            case "NOT" -> new ScanPredicate.Not(translate(arguments.get(0)));
            default -> arguments.isEmpty() ? UNKNOWN : test(predicate.name(), arguments);
        };
    }

    private ScanPredicate test(String name, List<Expression> arguments) {
        Operand operand = operand(arguments.get(0));
        if (operand == null) {
            return UNKNOWN;
        }
        List<Object> literals = new ArrayList<>();
        for (Expression argument : arguments.subList(1, arguments.size())) {
            if (name.equals("<=>") && argument instanceof Literal<?> literal && literal.value() == null) {
                return new ScanPredicate.IsNull(operand);
            }
            Object value = argument instanceof Literal<?> literal ? boxed(literal, operand.type()) : null;
            if (value == null) {
                return UNKNOWN;
            }
            literals.add(value);
        }
        // IS_NULL, STARTS_WITH and the rest become the names of their SQL functions.
        return ScanPredicate.test(name.replace("_", "").toLowerCase(Locale.ROOT), operand, literals);
    }

    private static @Nullable Object boxed(Literal<?> literal, DataType type) {
        Object value = literal.value();
        if (value == null || type.isNested() || !type.equals(Types.find(literal.dataType()))) {
            return null;
        }
        return switch (value) {
            case UTF8String text -> text.isValid() ? text.toString() : null;
            case Number number -> type.isFloating() ? (Object) number.doubleValue() : (Object) number.longValue();
            case Decimal decimal -> decimal.toJavaBigDecimal();
            case Boolean _, byte[] _ -> value;
            default -> null;
        };
    }

    private @Nullable Operand operand(Expression expression) {
        if (SparkVersion.PUSHES_VARIANTS && expression instanceof VariantGet get) {
            Operand source = operand(get.child());
            DataType type = Types.find(get.targetType());
            return source == null || type == null || type.isNested()
                    ? null
                    : new Operand(
                            source.column(),
                            source.fields(),
                            source.path().concat(VariantPath.parse(get.path())),
                            type);
        }
        if (!(expression instanceof NamedReference reference)) {
            return null;
        }
        List<Integer> positions = new ArrayList<>();
        DataType type = schema;
        for (String name : reference.fieldNames()) {
            int position = type instanceof StructType struct ? struct.indexOf(name) : -1;
            if (position < 0) {
                return null;
            }
            positions.add(position);
            type = type.children().get(position);
        }
        return new Operand(
                positions.getFirst(), List.copyOf(positions.subList(1, positions.size())), VariantPath.ROOT, type);
    }

    /** What a predicate tests, with null for each part of it that is unknown. */
    public static List<@Nullable Operand> operands(ScanPredicate predicate) {
        List<@Nullable Operand> operands = new ArrayList<>();
        switch (predicate) {
            case ScanPredicate.And and -> and.terms().forEach(term -> operands.addAll(operands(term)));
            case ScanPredicate.Or or -> or.terms().forEach(term -> operands.addAll(operands(term)));
            case ScanPredicate.Not not -> operands.addAll(operands(not.term()));
            default -> operands.add(RowFilter.operandOf(predicate));
        }
        return operands;
    }
}
