package dev.varve.internal.delta.data;

import dev.varve.internal.delta.kernel.Kernel;
import dev.varve.internal.delta.kernel.KernelTable;
import dev.varve.internal.delta.log.AddFile;
import dev.varve.internal.delta.log.DeletionVector;
import dev.varve.internal.delta.log.FileNames;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.parquet.io.StorageErrors;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.zip.CRC32;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** A new file in a table's folder that holds the deleted rows of some data files. */
public final class DeletionVectorFile {
    private static final int FORMAT_VERSION = 1;
    private static final int PORTABLE_BITMAP = 1681511377;
    private static final String IN_TABLE_FOLDER = "u";

    private final Storage storage;
    private final String location;
    private final String path;
    private final String encodedId;

    public DeletionVectorFile(Storage storage, String location) {
        this.storage = storage;
        this.location = location;
        String id = FileNames.uniqueId();
        path = location + "/deletion_vector_" + id + ".bin";
        encodedId = Kernel.encodeZ85(UUID.fromString(id));
    }

    /** Writes the file durably, once. Returns the data files without these rows and those that were deleted before. */
    public List<AddFile> write(List<AddFile> files, Function<AddFile, BitSet> rows) {
        List<AddFile> changed = new ArrayList<>();
        try {
            try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(storage.create(path)))) {
                out.write(FORMAT_VERSION);
                for (AddFile file : files) {
                    changed.add(file.with(append(allDeleted(file, rows.apply(file)), out)));
                }
            }
            storage.syncFolder(location);
        } catch (IOException e) {
            throw StorageErrors.cannotWrite(path, e);
        }
        return changed;
    }

    private Roaring64NavigableMap allDeleted(AddFile file, BitSet rows) {
        Roaring64NavigableMap deleted = new Roaring64NavigableMap();
        DeletionVector earlier = file.deletionVector();
        if (earlier != null) {
            deleted.add(new KernelTable(storage, location).deletedRows(earlier));
        }
        rows.stream().forEach(deleted::addLong);
        deleted.runOptimize();
        return deleted;
    }

    private DeletionVector append(Roaring64NavigableMap deleted, DataOutputStream out) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream bitmap = new DataOutputStream(bytes);
        bitmap.writeInt(Integer.reverseBytes(PORTABLE_BITMAP));
        deleted.serializePortable(bitmap);
        CRC32 checksum = new CRC32();
        checksum.update(bytes.toByteArray());

        int offset = out.size();
        out.writeInt(bytes.size());
        bytes.writeTo(out);
        out.writeInt((int) checksum.getValue());
        return new DeletionVector(IN_TABLE_FOLDER, encodedId, offset, bytes.size(), deleted.getLongCardinality());
    }

    public boolean holdsVectorOf(AddFile file) {
        DeletionVector vector = file.deletionVector();
        return vector != null && vector.pathOrInline().equals(encodedId);
    }

    public void discard() {
        storage.discard(path);
    }
}
