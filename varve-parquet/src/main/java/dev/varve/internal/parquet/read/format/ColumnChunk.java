package dev.varve.internal.parquet.read.format;

import dev.varve.internal.parquet.codec.Codec;

/** Where one leaf's pages lie in one row group, and what is known of them. An offset of 0 means none. */
public final class ColumnChunk {
    private static final Codec[] CODECS = Codec.values();

    private Codec codec = Codec.UNCOMPRESSED;
    private long entryCount = -1;
    private long uncompressedBytes;
    private long length;
    private long dataOffset;
    private long dictionaryOffset;
    private Statistics statistics = Statistics.UNKNOWN;
    private boolean onlyDictionaryPages;
    private long bloomFilterOffset;
    private long offsetIndexOffset;
    private int offsetIndexLength;
    private long columnIndexOffset;
    private int columnIndexLength;

    ColumnChunk(ThriftReader in) {
        for (int id = in.nextField(0); id != 0; id = in.nextField(id)) {
            switch (id) {
                case 1 -> {
                    if (in.readBinary().length > 0) {
                        throw FormatException.unsupported("columns stored in other files");
                    }
                }
                case 3 -> readMetadata(in);
                case 4 -> offsetIndexOffset = in.readLong();
                case 5 -> offsetIndexLength = in.readInt();
                case 6 -> columnIndexOffset = in.readLong();
                case 7 -> columnIndexLength = in.readInt();
                case 8 -> throw FormatException.unsupported("encryption");
                default -> in.skipField();
            }
        }
        FormatException.check(entryCount >= 0 && length >= 0, "a column has no metadata");
    }

    private void readMetadata(ThriftReader in) {
        for (int id = in.nextField(0); id != 0; id = in.nextField(id)) {
            switch (id) {
                case 4 -> codec = in.readEnum(CODECS, "codec");
                case 5 -> entryCount = in.readLong();
                case 6 -> uncompressedBytes = in.readLong();
                case 7 -> length = in.readLong();
                case 9 -> dataOffset = in.readLong();
                case 11 -> dictionaryOffset = in.readLong();
                case 12 -> statistics = Statistics.read(in);
                case 13 -> onlyDictionaryPages = readEncodingCounts(in);
                case 14 -> bloomFilterOffset = in.readLong();
                default -> in.skipField();
            }
        }
    }

    private static boolean readEncodingCounts(ThriftReader in) {
        int size = in.readList();
        boolean onlyDictionary = size > 0;
        for (int i = 0; i < size; i++) {
            int pageType = 0;
            int encoding = 0;
            for (int id = in.nextField(0); id != 0; id = in.nextField(id)) {
                switch (id) {
                    case 1 -> pageType = in.readInt();
                    case 2 -> encoding = in.readInt();
                    default -> in.skipField();
                }
            }
            onlyDictionary &= pageType == PageHeader.DICTIONARY_PAGE
                    || (encoding >= 0 && encoding < Encoding.ALL.length && Encoding.ALL[encoding].usesDictionary());
        }
        return onlyDictionary;
    }

    public Codec codec() {
        return codec;
    }

    /** The number of levels: values, nulls and empty lists together. */
    public long entryCount() {
        return entryCount;
    }

    public long uncompressedBytes() {
        return uncompressedBytes;
    }

    /** The offset of the first page, which is the dictionary if there is one. */
    public long start() {
        return dictionaryOffset > 0 && (dictionaryOffset < dataOffset || dataOffset == 0)
                ? dictionaryOffset
                : dataOffset;
    }

    public long length() {
        return length;
    }

    public Statistics statistics() {
        return statistics;
    }

    public boolean hasNoValues() {
        return statistics.nullCount() == entryCount && statistics.min() == null;
    }

    /** Whether the dictionary is known to hold every value. */
    public boolean onlyDictionaryPages() {
        return onlyDictionaryPages;
    }

    long bloomFilterOffset() {
        return bloomFilterOffset;
    }

    long offsetIndexOffset() {
        return offsetIndexOffset;
    }

    int offsetIndexLength() {
        return offsetIndexLength;
    }

    long columnIndexOffset() {
        return columnIndexOffset;
    }

    int columnIndexLength() {
        return columnIndexLength;
    }
}
