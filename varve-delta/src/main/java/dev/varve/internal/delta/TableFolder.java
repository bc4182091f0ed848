package dev.varve.internal.delta;

import dev.varve.error.VarveException;
import dev.varve.internal.delta.data.DataWriter;
import dev.varve.internal.delta.log.FileNames;
import dev.varve.internal.parquet.io.FileGlob;
import dev.varve.internal.parquet.io.FileInfo;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.parquet.io.StorageErrors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A table's folder as files, apart from what its log says. Links are never followed out of it. */
final class TableFolder {
    private final Storage storage;
    private final String location;

    TableFolder(Storage storage, String location) {
        this.storage = storage;
        this.location = location;
    }

    /** The files that are or were data: not hidden ones, and not those of another table inside this one. */
    List<FileInfo> dataFiles() {
        List<FileInfo> files = new ArrayList<>();
        try {
            collect(location, files);
        } catch (IOException e) {
            throw StorageErrors.cannotRead(location, e);
        }
        return files;
    }

    private void collect(String folder, List<FileInfo> files) throws IOException {
        List<String> names = storage.list(folder);
        if (!folder.equals(location) && names.contains(FileNames.LOG_FOLDER)) {
            return;
        }
        for (String name : names) {
            FileInfo file = FileGlob.isHidden(name) ? null : storage.stat(folder + "/" + name);
            if (file != null && !file.isFolder()) {
                files.add(file);
            } else if (file != null && !file.isLink()) {
                collect(file.path(), files);
            }
        }
    }

    /** VACUUM would one day delete whatever else is in a table's folder. What a failed write left is no obstacle. */
    void requireNoForeignFiles() {
        for (FileInfo file : dataFiles()) {
            if (!DataWriter.isOwnName(FileNames.lastPart(file.path()), "")) {
                throw new VarveException(
                        "DELTA_CREATE_TABLE_WITH_NON_EMPTY_LOCATION",
                        location + " is not a Delta table, but holds " + file.path() + ". Choose an empty folder.");
            }
        }
    }

    void discardTagged(String tag) {
        for (FileInfo file : dataFiles()) {
            if (DataWriter.isOwnName(FileNames.lastPart(file.path()), tag)) {
                storage.discard(file.path());
            }
        }
    }

    void drop() {
        String log = location + "/" + FileNames.LOG_FOLDER;
        try {
            if (storage.stat(log) != null) {
                storage.replace(log, location + "/_dropped_" + FileNames.uniqueId());
                storage.syncFolder(location);
            }
            delete(location);
        } catch (IOException e) {
            throw StorageErrors.cannotWrite(location, e);
        }
    }

    /** Returns false if the folder stays, because another table is inside it. */
    private boolean delete(String path) throws IOException {
        FileInfo file = storage.stat(path);
        if (file != null && file.isFolder() && (!file.isLink() || path.equals(location))) {
            List<String> names = storage.list(path);
            if (names.contains(FileNames.LOG_FOLDER)) {
                return false;
            }
            boolean isEmpty = true;
            for (String name : names) {
                isEmpty &= delete(path + "/" + name);
            }
            if (!isEmpty) {
                return false;
            }
        }
        storage.delete(path);
        return true;
    }
}
