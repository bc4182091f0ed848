package dev.varve.internal.spark.write;

import dev.varve.internal.delta.Transaction;
import dev.varve.internal.spark.cluster.Place;
import dev.varve.internal.spark.cluster.Shipment;
import org.apache.spark.sql.connector.write.DataWriterFactory;

/** What an executor needs to write files for a transaction on the driver. */
record Destination(Place place, Shipment table, boolean shreds, String tag) implements DataWriterFactory {
    static Destination of(Place place, Transaction transaction) {
        return new Destination(place, Shipment.of(transaction.metadata()), transaction.shreds(), transaction.tag());
    }

    @Override
    public TaskWriter createWriter(int partition, long task) {
        return new TaskWriter(this);
    }
}
