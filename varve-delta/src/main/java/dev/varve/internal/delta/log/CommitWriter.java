package dev.varve.internal.delta.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.variant.VariantBuilder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Builds the text of a commit: one action on each line. */
public final class CommitWriter {
    private final StringBuilder text = new StringBuilder();
    private final VariantBuilder line = new VariantBuilder();
    private final long nowMillis;

    public CommitWriter(long nowMillis) {
        this.nowMillis = nowMillis;
    }

    /** Starts an action, whose fields the caller appends before it calls {@link #end}. */
    public VariantBuilder begin(String kind) {
        line.reset();
        return line.beginObject().key(kind).beginObject();
    }

    public void end() {
        text.append(line.endObject().endObject().build().toJson()).append('\n');
    }

    public void protocol(Protocol protocol) {
        protocol.write(begin("protocol"));
        end();
    }

    public void metadata(TableMetadata metadata) {
        metadata.write(begin("metaData"));
        end();
    }

    public void application(String id, long version) {
        begin("txn").key("appId").appendString(id).key("version").appendLong(version);
        line.key("lastUpdated").appendLong(nowMillis);
        end();
    }

    public void add(List<AddFile> files, TableMetadata table, boolean changesData) {
        List<String> partitionKeys = partitionKeys(table);
        for (AddFile file : files) {
            file.writeAdd(begin("add").key("dataChange").appendBoolean(changesData), partitionKeys);
            end();
        }
    }

    public void remove(Collection<AddFile> files, TableMetadata table, boolean changesData) {
        List<String> partitionKeys = partitionKeys(table);
        for (AddFile file : files) {
            file.writeRemove(begin("remove").key("dataChange").appendBoolean(changesData), partitionKeys, nowMillis);
            end();
        }
    }

    private static List<String> partitionKeys(TableMetadata table) {
        List<String> keys = new ArrayList<>();
        for (int column = 0; column < table.schema().size(); column++) {
            if (table.isPartitionColumn(column)) {
                keys.add(table.storedName(table.root().children().get(column)));
            }
        }
        return keys;
    }

    public byte[] toBytes() {
        return text.toString().getBytes(UTF_8);
    }
}
