package dev.varve.internal.parquet.read.format;

/** What precedes each page's bytes. */
public final class PageHeader {
    static final int DATA_PAGE = 0;
    static final int DICTIONARY_PAGE = 2;
    static final int DATA_PAGE_V2 = 3;

    private int type = -1;
    private final int headerBytes;
    private int uncompressedBytes = -1;
    private int compressedBytes = -1;
    private long checksum = -1;
    private int entryCount = -1;
    private int rowCount = -1;
    private Encoding encoding = Encoding.PLAIN;
    private Encoding definitionEncoding = Encoding.RLE;
    private Encoding repetitionEncoding = Encoding.RLE;
    private int definitionBytes;
    private int repetitionBytes;
    private boolean compressed = true;

    public PageHeader(byte[] bytes, int position, int limit) {
        ThriftReader in = new ThriftReader(bytes, position, limit);
        for (int id = in.nextField(0); id != 0; id = in.nextField(id)) {
            switch (id) {
                case 1 -> type = in.readInt();
                case 2 -> uncompressedBytes = in.readInt();
                case 3 -> compressedBytes = in.readInt();
                case 4 -> checksum = Integer.toUnsignedLong(in.readInt());
                case 5, 7 -> readFirstVersion(in, id == 5);
                case 8 -> readSecondVersion(in);
                default -> in.skipField();
            }
        }
        headerBytes = in.position() - position;
        FormatException.check(
                type >= 0
                        && definitionBytes >= 0
                        && repetitionBytes >= 0
                        && Math.min(uncompressedBytes, compressedBytes) >= (long) definitionBytes + repetitionBytes
                        && (entryCount >= 0 || !(isData() || isDictionary())),
                "a page has a bad header");
    }

    private void readFirstVersion(ThriftReader in, boolean hasLevels) {
        for (int id = in.nextField(0); id != 0; id = in.nextField(id)) {
            switch (hasLevels || id <= 2 ? id : 0) {
                case 1 -> entryCount = in.readInt();
                case 2 -> encoding = in.readEnum(Encoding.ALL, "encoding");
                case 3 -> definitionEncoding = in.readEnum(Encoding.ALL, "encoding");
                case 4 -> repetitionEncoding = in.readEnum(Encoding.ALL, "encoding");
                default -> in.skipField();
            }
        }
    }

    private void readSecondVersion(ThriftReader in) {
        for (int id = in.nextField(0); id != 0; id = in.nextField(id)) {
            switch (id) {
                case 1 -> entryCount = in.readInt();
                case 3 -> rowCount = in.readInt();
                case 4 -> encoding = in.readEnum(Encoding.ALL, "encoding");
                case 5 -> definitionBytes = in.readInt();
                case 6 -> repetitionBytes = in.readInt();
                case 7 -> compressed = in.booleanField();
                default -> in.skipField();
            }
        }
    }

    public boolean isData() {
        return type == DATA_PAGE || type == DATA_PAGE_V2;
    }

    public boolean isDictionary() {
        return type == DICTIONARY_PAGE;
    }

    /** In the second version the levels come first, uncompressed, and their lengths are in the header. */
    public boolean isSecondVersion() {
        return type == DATA_PAGE_V2;
    }

    public int headerBytes() {
        return headerBytes;
    }

    public int uncompressedBytes() {
        return uncompressedBytes;
    }

    public int compressedBytes() {
        return compressedBytes;
    }

    /** The CRC-32 of the stored bytes, or -1 if there is none. */
    public long checksum() {
        return checksum;
    }

    public int entryCount() {
        return entryCount;
    }

    /** The number of rows, or -1 if the header does not say. */
    public int rowCount() {
        return rowCount;
    }

    public Encoding encoding() {
        return encoding;
    }

    public Encoding definitionEncoding() {
        return definitionEncoding;
    }

    public Encoding repetitionEncoding() {
        return repetitionEncoding;
    }

    public int definitionBytes() {
        return definitionBytes;
    }

    public int repetitionBytes() {
        return repetitionBytes;
    }

    public boolean isCompressed() {
        return compressed;
    }
}
