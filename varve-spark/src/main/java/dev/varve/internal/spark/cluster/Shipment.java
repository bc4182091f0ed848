package dev.varve.internal.spark.cluster;

import static java.util.Objects.requireNonNull;

import dev.varve.internal.delta.log.Actions;
import dev.varve.internal.delta.log.AddFile;
import dev.varve.internal.delta.log.CommitWriter;
import dev.varve.internal.delta.log.TableMetadata;
import java.io.Serializable;
import java.util.List;

/** A table's metadata or some of its files on their way between processes, as the log's own JSON. */
public record Shipment(byte[] actions) implements Serializable {
    public static Shipment of(TableMetadata table) {
        CommitWriter text = new CommitWriter(0);
        text.metadata(table);
        return new Shipment(text.toBytes());
    }

    public static Shipment of(List<AddFile> files, TableMetadata table) {
        CommitWriter text = new CommitWriter(0);
        text.add(files, table, true);
        return new Shipment(text.toBytes());
    }

    public TableMetadata metadata() {
        return requireNonNull(Actions.parse(actions).metadata());
    }

    public List<AddFile> files() {
        return Actions.parse(actions).adds();
    }
}
