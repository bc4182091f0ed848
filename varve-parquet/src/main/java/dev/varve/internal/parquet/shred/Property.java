package dev.varve.internal.parquet.shred;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.variant.VariantErrors;
import dev.varve.variant.VariantPath;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A table property, and the forms that its value may have. Lists are separated by commas or semicolons. */
public record Property(String key, String value) {
    private static final List<Primitive> TYPES = List.of(
            Primitive.BOOLEAN,
            Primitive.BIGINT,
            Primitive.FLOAT,
            Primitive.DOUBLE,
            Primitive.STRING,
            Primitive.BINARY,
            Primitive.DATE,
            Primitive.TIMESTAMP,
            Primitive.TIMESTAMP_NTZ,
            Primitive.VARIANT);

    boolean asBoolean() {
        if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw invalid("it must be true or false");
        }
        return Boolean.parseBoolean(value);
    }

    int asCount(int max) {
        if (!value.matches("\\d{1,9}") || Integer.parseInt(value) > max) {
            throw invalid("it must be a number from 0 to " + max);
        }
        return Integer.parseInt(value);
    }

    List<VariantPath> asPaths() {
        return items().stream().map(this::path).toList();
    }

    Map<VariantPath, DataType> asTypedPaths() {
        Map<VariantPath, DataType> paths = new LinkedHashMap<>();
        for (String item : items()) {
            Matcher parts = Pattern.compile("(.*?)\\s+(\\w+)(?:\\s*\\(\\s*(\\d\\d?)\\s*,\\s*(\\d\\d?)\\s*\\))?")
                    .matcher(item);
            if (!parts.matches()) {
                throw invalid("write a path and a type, such as $.user.id BIGINT");
            }
            paths.put(path(parts.group(1)), type(parts));
        }
        return paths;
    }

    private DataType type(Matcher parts) {
        String name = parts.group(2).toUpperCase(Locale.ROOT);
        if (name.equals("DECIMAL") && parts.group(3) != null) {
            int precision = Integer.parseInt(parts.group(3));
            int scale = Integer.parseInt(parts.group(4));
            if (precision >= Math.max(1, scale) && precision <= DecimalType.MAX_PRECISION) {
                return new DecimalType(precision, scale);
            }
        }
        String widened =
                List.of("TINYINT", "SMALLINT", "INT", "INTEGER", "LONG").contains(name) ? "BIGINT" : name;
        return TYPES.stream()
                .filter(type -> type.name().equals(widened) && parts.group(3) == null)
                .findFirst()
                .orElseThrow(() -> invalid("the types are DECIMAL(p,s) and " + TYPES));
    }

    /** The items of a list; separators inside quotes and parentheses do not count. */
    public List<String> items() {
        return Pattern.compile("(?:'[^']*+'|\"[^\"]*+\"|\\([^)]*+\\)|[^,;])++")
                .matcher(value)
                .results()
                .map(item -> item.group().strip())
                .filter(item -> !item.isEmpty())
                .toList();
    }

    /** A path in which every index, or {@code [*]}, has become {@code [0]}. */
    public VariantPath path(String text) {
        List<VariantPath.Step> steps = new ArrayList<>();
        try {
            for (VariantPath.Step step :
                    VariantPath.parse(text.replace("[*]", "[0]")).steps()) {
                steps.add(step instanceof VariantPath.Index ? new VariantPath.Index(0) : step);
            }
        } catch (VarveException _) {
            throw invalid(VariantErrors.quote(text) + " is not a path such as $.items[*].price");
        }
        if (steps.size() > ShreddingOptions.MAX_DEPTH) {
            throw invalid("a path can have at most " + ShreddingOptions.MAX_DEPTH + " steps");
        }
        return VariantPath.of(steps);
    }

    public VarveException invalid(String reason) {
        return new VarveException(
                "INVALID_TABLE_PROPERTY",
                "The property " + VariantErrors.quote(key) + " cannot be " + VariantErrors.quote(value) + ": " + reason
                        + ".");
    }
}
