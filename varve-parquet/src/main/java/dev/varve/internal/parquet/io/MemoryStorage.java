package dev.varve.internal.parquet.io;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A {@link Storage} on the heap, for a few small files. */
public final class MemoryStorage implements Storage {
    private final Map<String, byte[]> files = new ConcurrentHashMap<>();
    private final Set<String> folders = ConcurrentHashMap.newKeySet();

    @Override
    public @Nullable FileInfo stat(String path) {
        byte[] file = files.get(path);
        return file == null && !folders.contains(path)
                ? null
                : new FileInfo(path, file == null ? 0 : file.length, 0, file == null, false);
    }

    @Override
    public List<String> list(String folder) {
        List<String> names = new ArrayList<>();
        for (Set<String> paths : List.of(files.keySet(), folders)) {
            for (String path : paths) {
                if (path.startsWith(folder) && path.lastIndexOf('/') == folder.length()) {
                    names.add(path.substring(folder.length() + 1));
                }
            }
        }
        return names;
    }

    private byte[] content(String path) throws NoSuchFileException {
        byte[] file = files.get(path);
        if (file == null) {
            throw new NoSuchFileException(path);
        }
        return file;
    }

    @Override
    public void read(String path, long position, byte[] target, int offset, int length) throws IOException {
        System.arraycopy(content(path), (int) position, target, offset, length);
    }

    @Override
    public OutputStream create(String path) {
        return new ByteArrayOutputStream() {
            @Override
            public void close() {
                files.put(path, toByteArray());
            }
        };
    }

    @Override
    public void createFolder(String path) {
        for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
            folders.add(path.substring(0, end));
        }
    }

    @Override
    public void syncFolder(String path) {}

    @Override
    public boolean publish(String source, String target) throws IOException {
        return files.putIfAbsent(target, content(source)) == null;
    }

    @Override
    public void replace(String source, String target) throws IOException {
        files.put(target, content(source));
        files.remove(source);
    }

    @Override
    public void delete(String path) {
        files.remove(path);
        folders.remove(path);
    }
}
