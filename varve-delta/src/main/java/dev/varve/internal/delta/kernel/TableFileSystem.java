package dev.varve.internal.delta.kernel;

import dev.varve.internal.delta.log.DeltaLog;
import dev.varve.internal.delta.log.FileNames;
import dev.varve.internal.parquet.io.FileInfo;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.parquet.io.StorageErrors;
import io.delta.kernel.engine.FileReadRequest;
import io.delta.kernel.engine.FileSystemClient;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.util.Iterator;
import java.util.Optional;

/** Kernel's view of a {@link Storage}. It sees the table at {@link #ROOT}, so no real path need survive being a URI. */
final class TableFileSystem implements FileSystemClient {
    static final String ROOT = "varve:/table";

    /** Writes the content of a file. */
    interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private final Storage storage;
    private final String location;

    TableFileSystem(Storage storage, String location) {
        this.storage = storage;
        this.location = location;
    }

    Storage storage() {
        return storage;
    }

    private String real(String path) {
        return path.startsWith(ROOT) ? location + path.substring(ROOT.length()) : FileNames.resolve(location, path);
    }

    FileInfo info(String path) throws IOException {
        FileInfo file = storage.stat(real(path));
        if (file == null) {
            throw new FileNotFoundException(real(path));
        }
        return file;
    }

    /** Makes a file of the log appear whole and durable. */
    void writeAtomically(String path, boolean overwrite, Content content) throws IOException {
        DeltaLog log = new DeltaLog(storage, location);
        String temporary = log.temporaryPath();
        try {
            try (OutputStream out = storage.create(temporary)) {
                content.writeTo(out);
            }
            if (overwrite) {
                storage.replace(temporary, real(path));
            } else if (!storage.publish(temporary, real(path))) {
                throw new FileAlreadyExistsException(real(path));
            }
            storage.syncFolder(log.folder());
        } finally {
            storage.discard(temporary);
        }
    }

    @Override
    public CloseableIterator<FileStatus> listFrom(String path) throws IOException {
        String folder = path.substring(0, path.lastIndexOf('/') + 1);
        String first = FileNames.lastPart(path);
        Iterator<String> names = storage.list(real(folder)).stream()
                .filter(name -> name.compareTo(first) >= 0)
                .sorted()
                .iterator();
        return Utils.toCloseableIterator(names)
                .map(name -> statusIfPresent(folder + name))
                .filter(Optional::isPresent)
                .map(Optional::orElseThrow);
    }

    private Optional<FileStatus> statusIfPresent(String path) {
        try {
            return Optional.of(getFileStatus(path));
        } catch (FileNotFoundException _) {
            return Optional.empty();
        } catch (IOException e) {
            throw StorageErrors.cannotRead(real(path), e);
        }
    }

    @Override
    public FileStatus getFileStatus(String path) throws IOException {
        FileInfo file = info(path);
        return FileStatus.of(path, file.size(), file.modifiedMillis());
    }

    @Override
    public String resolvePath(String path) {
        return path;
    }

    @Override
    public CloseableIterator<ByteArrayInputStream> readFiles(CloseableIterator<FileReadRequest> requests) {
        return requests.map(request -> {
            String path = real(request.getPath());
            try {
                long available = storage.describe(path).size() - request.getStartOffset();
                byte[] bytes = new byte[(int) Math.max(0, Math.min(available, request.getReadLength()))];
                storage.read(path, request.getStartOffset(), bytes, 0, bytes.length);
                return new ByteArrayInputStream(bytes);
            } catch (IOException e) {
                throw StorageErrors.cannotRead(path, e);
            }
        });
    }

    @Override
    public boolean mkdirs(String path) throws IOException {
        storage.createFolder(real(path));
        return true;
    }

    @Override
    public boolean delete(String path) throws IOException {
        storage.delete(real(path));
        return true;
    }

    @Override
    public void copyFileAtomically(String source, String target, boolean overwrite) throws IOException {
        byte[] bytes = storage.readAll(info(source));
        writeAtomically(target, overwrite, out -> out.write(bytes));
    }
}
