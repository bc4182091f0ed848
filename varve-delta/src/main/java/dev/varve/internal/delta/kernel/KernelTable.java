package dev.varve.internal.delta.kernel;

import dev.varve.error.VarveException;
import dev.varve.internal.delta.log.DeletionVector;
import dev.varve.internal.delta.log.RemoveFile;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.parquet.io.StorageErrors;
import io.delta.kernel.Snapshot;
import io.delta.kernel.Table;
import io.delta.kernel.exceptions.CheckpointAlreadyExistsException;
import io.delta.kernel.exceptions.KernelEngineException;
import io.delta.kernel.exceptions.KernelException;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.deletionvectors.DeletionVectorUtils;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The jobs that Kernel does on a table. */
public final class KernelTable {
    private final Storage storage;
    private final VarveEngine engine;
    private final String location;

    public KernelTable(Storage storage, String location) {
        this.storage = storage;
        this.engine = new VarveEngine(storage, location, List.of());
        this.location = location;
    }

    /**
     * Checkpoints the latest version, and deletes the log files that have expired.
     *
     * @param tombstones those of a version. Kernel would drop the ones that it finds in the previous checkpoint, and
     *     VACUUM would then delete files that are still within the retention.
     */
    public void checkpoint(LongFunction<List<RemoveFile>> tombstones) {
        try {
            Snapshot latest = Table.forPath(engine, TableFileSystem.ROOT).getLatestSnapshot(engine);
            latest.writeCheckpoint(new VarveEngine(storage, location, tombstones.apply(latest.getVersion())));
        } catch (CheckpointAlreadyExistsException _) {
            // Another writer has done the same work.
        } catch (IOException e) {
            throw StorageErrors.cannotWrite(location, e);
        } catch (KernelException | KernelEngineException | UncheckedIOException e) {
            throw failure("DELTA_CHECKPOINT_FAILED", "Cannot write a checkpoint of ", e);
        }
    }

    /** The indexes of the rows, ascending. */
    public long[] deletedRows(DeletionVector vector) {
        try {
            return DeletionVectorUtils.loadNewDvAndBitmap(engine, TableFileSystem.ROOT, descriptor(vector))
                    ._2
                    .toArray();
        } catch (RuntimeException e) {
            // Kernel reports a bad size or checksum with a bare RuntimeException.
            throw failure("DELTA_DELETION_VECTOR_CHECKSUM_MISMATCH", "Cannot read a deletion vector of ", e);
        }
    }

    /** The path, of which only the last part is real, of the file that holds a vector; null if it is inline. */
    public static @Nullable String fileOf(DeletionVector vector) {
        DeletionVectorDescriptor descriptor = descriptor(vector);
        return descriptor.isInline() ? null : descriptor.getAbsolutePath(TableFileSystem.ROOT);
    }

    private static DeletionVectorDescriptor descriptor(DeletionVector vector) {
        return new DeletionVectorDescriptor(
                // Kernel compares the storage type by identity.
                vector.storageType().intern(),
                vector.pathOrInline(),
                vector.offset() < 0 ? Optional.empty() : Optional.of(vector.offset()),
                vector.sizeInBytes(),
                vector.cardinality());
    }

    private VarveException failure(String condition, String what, RuntimeException failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof VarveException own) {
                return own;
            }
        }
        String reason = String.valueOf(failure.getMessage()).replace(TableFileSystem.ROOT, location);
        return new VarveException(condition, what + location + ": " + reason, failure);
    }
}
