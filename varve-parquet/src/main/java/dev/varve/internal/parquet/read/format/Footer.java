package dev.varve.internal.parquet.read.format;

import static dev.varve.internal.parquet.read.format.FormatException.check;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The schema and row groups of a file.
 *
 * <pre>
 * "PAR1" pages indexes metadata (length of metadata: 4 bytes, little-endian) "PAR1"
 * </pre>
 */
public record Footer(SchemaNode root, List<SchemaNode> leaves, List<RowGroup> rowGroups, long rowCount, int length) {
    private static final int MAGIC = 0x31524150;
    private static final int ENCRYPTED_MAGIC = 0x45524150;
    private static final int TAIL_BYTES = 8;

    public static Footer read(ByteSource file) {
        check(file.size() >= Integer.BYTES + TAIL_BYTES, "it is too short to be Parquet");
        ByteBuffer tail =
                ByteBuffer.wrap(file.read(file.size() - TAIL_BYTES, TAIL_BYTES)).order(ByteOrder.LITTLE_ENDIAN);
        int length = tail.getInt();
        int magic = tail.getInt();
        if (magic == ENCRYPTED_MAGIC) {
            throw FormatException.unsupported("encryption");
        }
        check(magic == MAGIC, "it does not end as Parquet does");
        return parse(file.read(file.size() - TAIL_BYTES - length, length));
    }

    private static Footer parse(byte[] bytes) {
        ThriftReader in = new ThriftReader(bytes, 0, bytes.length);
        SchemaNode root = null;
        List<SchemaNode> leaves = new ArrayList<>();
        List<RowGroup> rowGroups = new ArrayList<>();
        long declaredRows = 0;
        long rows = 0;
        for (int id = in.nextField(0); id != 0; id = in.nextField(id)) {
            switch (id) {
                case 2 -> root = SchemaNode.readTree(in, leaves);
                case 3 -> declaredRows = in.readLong();
                case 4 -> {
                    for (int left = in.readList(); left > 0; left--) {
                        RowGroup group = new RowGroup(bytes, in, rows);
                        rows += group.rowCount();
                        rowGroups.add(group);
                    }
                }
                case 5 -> {
                    Map<String, String> properties = readProperties(in);
                    for (SchemaNode leaf : leaves) {
                        leaf.chooseCalendar(properties);
                    }
                }
                default -> in.skipField();
            }
        }
        if (root == null) {
            throw new FormatException("it has no schema");
        }
        // Some early writers left the total at zero.
        check(declaredRows == rows || declaredRows == 0, "its row groups do not add up to its rows");
        for (RowGroup group : rowGroups) {
            check(group.columnCount() == leaves.size(), "a row group and the schema differ in their columns");
        }
        return new Footer(root, leaves, rowGroups, rows, bytes.length);
    }

    private static Map<String, String> readProperties(ThriftReader in) {
        Map<String, String> properties = new HashMap<>();
        for (int left = in.readList(); left > 0; left--) {
            String key = "";
            String value = "";
            for (int id = in.nextField(0); id != 0; id = in.nextField(id)) {
                switch (id) {
                    case 1 -> key = in.readString();
                    case 2 -> value = in.readString();
                    default -> in.skipField();
                }
            }
            properties.put(key, value);
        }
        return properties;
    }
}
