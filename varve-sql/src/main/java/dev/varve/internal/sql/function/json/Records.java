package dev.varve.internal.sql.function.json;

import static dev.varve.internal.columnar.type.Primitive.DATE;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP_NTZ;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.cast.CastOptions;
import dev.varve.internal.columnar.cast.Casts;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.DatetimeText;
import dev.varve.internal.columnar.value.ValueText;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.Kernels;
import dev.varve.internal.sql.function.time.DatetimePattern;
import dev.varve.internal.variant.VariantErrors;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What {@code from_json} and {@code from_xml} share: text to typed scalars, and what becomes of a malformed record. */
abstract class Records {
    /** Stands for a value that does not suit its type. */
    static final Object MISFIT = new Object();

    /** A cast drops the zone after a time of day, where a record with one is malformed. */
    private static final Pattern WITH_ZONE = Pattern.compile(":.*[^\\d:.\\s]");

    final Invocation call;
    final DataType schema;
    final FormatOptions options;
    private final Map<DataType, DatetimePattern> patterns = new HashMap<>();

    /** Reads one thread's records. */
    abstract static class Reader {
        /** Why the current record is malformed, if it is. */
        @Nullable
        String problem;

        /** The boxed value, or as much of it as could be read, or {@link #MISFIT}. */
        abstract @Nullable Object read(BytesVector texts, int row);

        final Object misfit(Object found, DataType type) {
            problem = ValueText.excerpt(found.toString()) + " is not a valid " + type.sql();
            return MISFIT;
        }
    }

    Records(Invocation call, DataType schema) {
        this.call = call;
        this.schema = schema;
        options = new FormatOptions(call, 2);
        for (DataType type : List.<DataType>of(DATE, TIMESTAMP, TIMESTAMP_NTZ)) {
            DatetimePattern pattern = options.pattern(type);
            if (pattern != null) {
                patterns.put(type, pattern);
            }
        }
    }

    abstract Reader reader();

    final Expression bind() {
        boolean failFast = options.failsFast();
        String corruptName = options.all().getOrDefault("columnNameOfCorruptRecord", "_corrupt_record");
        int corrupt =
                schema instanceof StructType struct ? struct.fields().indexOf(new Field(corruptName, STRING)) : -1;
        return call.returns(schema, arguments -> {
            BytesVector texts = arguments.bytes(0);
            Reader reader = reader();
            return Kernels.eachRow(arguments, VectorBuilder.of(schema, texts.size()), (row, out) -> {
                reader.problem = null;
                Object value = reader.read(texts, row);
                if (reader.problem != null && failFast) {
                    throw new VarveException(
                            "MALFORMED_RECORD_IN_PARSING.WITHOUT_SUGGESTION",
                            "In " + VariantErrors.quote(ValueText.excerpt(texts.string(row))) + ": " + reader.problem
                                    + ". The mode PERMISSIVE gives NULL instead.");
                }
                if ((reader.problem != null || (corrupt >= 0 && value != null))
                        && schema instanceof StructType struct) {
                    @Nullable
                    Object[] fields = value instanceof List<?> partial ? partial.toArray() : new Object[struct.size()];
                    if (corrupt >= 0) {
                        fields[corrupt] = reader.problem == null ? null : texts.string(row);
                    }

                    value = Arrays.asList(fields);
                }
                Values.append(out, value == MISFIT ? null : value, schema);
            });
        });
    }

    /** The scalar that the text spells, or null if it spells none. */
    final @Nullable Object parse(String text, DataType type) {
        DatetimePattern pattern = patterns.get(type);
        if (pattern == null && type == TIMESTAMP_NTZ && WITH_ZONE.matcher(text).find()) {
            return null;
        }
        if (pattern != null) {
            long value = pattern.parse(text, type, options.zone());
            return value == DatetimeText.INVALID ? null : value;
        }
        CastOptions lenient = new CastOptions(false, options.zone());
        return Values.get(Casts.cast(BytesVector.of(text.getBytes(UTF_8)), STRING, type, lenient), 0, type);
    }
}
