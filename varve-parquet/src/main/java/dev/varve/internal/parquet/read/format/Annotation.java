package dev.varve.internal.parquet.read.format;

/**
 * What a schema node means: its logical type or, from older writers, its converted type.
 *
 * @param precision a decimal's digits, an integer's bits, or the digits after the second in a time or timestamp
 * @param scale a decimal's digits after the point
 */
public record Annotation(Kind kind, int precision, int scale) {
    static final Annotation NONE = of(Kind.NONE);

    public enum Kind {
        NONE,
        STRING,
        MAP,
        LIST,
        DECIMAL,
        DATE,
        TIME,
        TIMESTAMP,
        TIMESTAMP_NTZ,
        SIGNED,
        UNSIGNED,
        UUID,
        FLOAT16,
        VARIANT,
        /** Read as the physical type, whose order need not be that of the statistics. */
        OTHER
    }

    private static Annotation of(Kind kind) {
        return new Annotation(kind, 0, 0);
    }

    static Annotation ofConvertedType(int number, int precision, int scale) {
        return switch (number) {
            case 0, 4, 19 -> of(Kind.STRING);
            case 1, 2 -> of(Kind.MAP);
            case 3 -> of(Kind.LIST);
            case 5 -> new Annotation(Kind.DECIMAL, precision, scale);
            case 6 -> of(Kind.DATE);
            case 7, 8 -> new Annotation(Kind.TIME, 3 * (number - 6), 0);
            case 9, 10 -> new Annotation(Kind.TIMESTAMP, 3 * (number - 8), 0);
            case 11, 12, 13, 14 -> new Annotation(Kind.UNSIGNED, 8 << (number - 11), 0);
            case 15, 16, 17, 18 -> new Annotation(Kind.SIGNED, 8 << (number - 15), 0);
            default -> of(Kind.OTHER);
        };
    }

    static Annotation readLogicalType(ThriftReader in) {
        Annotation result = NONE;
        for (int id = in.nextField(0); id != 0; id = in.nextField(id)) {
            result = switch (id) {
                case 5 -> readDecimal(in);
                case 7 -> new Annotation(Kind.TIME, readTimestamp(in).precision, 0);
                case 8 -> readTimestamp(in);
                case 10 -> readInteger(in);
                default -> {
                    in.skipField();
                    yield of(kindWithoutParameters(id));
                }
            };
        }
        return result;
    }

    private static Kind kindWithoutParameters(int id) {
        return switch (id) {
            case 1, 4, 12 -> Kind.STRING;
            case 2 -> Kind.MAP;
            case 3 -> Kind.LIST;
            case 6 -> Kind.DATE;
            case 14 -> Kind.UUID;
            case 15 -> Kind.FLOAT16;
            case 16 -> Kind.VARIANT;
            default -> Kind.OTHER;
        };
    }

    private static Annotation readDecimal(ThriftReader in) {
        int precision = 0;
        int scale = 0;
        for (int id = in.nextField(0); id != 0; id = in.nextField(id)) {
            switch (id) {
                case 1 -> scale = in.readInt();
                case 2 -> precision = in.readInt();
                default -> in.skipField();
            }
        }
        return new Annotation(Kind.DECIMAL, precision, scale);
    }

    private static Annotation readTimestamp(ThriftReader in) {
        boolean utc = true;
        int digits = 6;
        for (int id = in.nextField(0); id != 0; id = in.nextField(id)) {
            switch (id) {
                case 1 -> utc = in.booleanField();
                case 2 -> {
                    for (int unit = in.nextField(0); unit != 0; unit = in.nextField(unit)) {
                        FormatException.check(unit <= 3, "it has an unknown time unit");
                        digits = 3 * unit;
                        in.skipField();
                    }
                }
                default -> in.skipField();
            }
        }
        return new Annotation(utc ? Kind.TIMESTAMP : Kind.TIMESTAMP_NTZ, digits, 0);
    }

    private static Annotation readInteger(ThriftReader in) {
        int bits = 0;
        boolean signed = true;
        for (int id = in.nextField(0); id != 0; id = in.nextField(id)) {
            switch (id) {
                case 1 -> bits = in.readByte();
                case 2 -> signed = in.booleanField();
                default -> in.skipField();
            }
        }
        return new Annotation(signed ? Kind.SIGNED : Kind.UNSIGNED, bits, 0);
    }
}
