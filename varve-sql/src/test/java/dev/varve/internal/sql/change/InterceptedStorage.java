package dev.varve.internal.sql.change;

import dev.varve.internal.parquet.io.FileInfo;
import dev.varve.internal.parquet.io.Storage;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** The local file system, with a hook before each of its steps. */
record InterceptedStorage(Hook hook) implements Storage {
    interface Hook {
        /** {@code needsSpace} says whether a full disk would fail the step. */
        void before(String step, boolean needsSpace) throws IOException;
    }

    @Override
    public FileInfo stat(String path) throws IOException {
        hook.before("stat", false);
        return LOCAL.stat(path);
    }

    @Override
    public List<String> list(String folder) throws IOException {
        hook.before("list", false);
        return LOCAL.list(folder);
    }

    @Override
    public void read(String path, long position, byte[] target, int offset, int length) throws IOException {
        hook.before("read", false);
        LOCAL.read(path, position, target, offset, length);
    }

    @Override
    public OutputStream create(String path) throws IOException {
        hook.before("create", true);
        return new FilterOutputStream(LOCAL.create(path)) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                out.write(bytes, offset, length / 2);
                hook.before("write", true);
                out.write(bytes, offset + length / 2, length - length / 2);
            }

            @Override
            public void close() throws IOException {
                out.close();
                hook.before("sync", true);
            }
        };
    }

    @Override
    public void createFolder(String path) throws IOException {
        hook.before("createFolder", true);
        LOCAL.createFolder(path);
    }

    @Override
    public void syncFolder(String path) throws IOException {
        hook.before("syncFolder", true);
        LOCAL.syncFolder(path);
    }

    @Override
    public boolean publish(String source, String target) throws IOException {
        hook.before("publish", true);
        return LOCAL.publish(source, target);
    }

    @Override
    public void replace(String source, String target) throws IOException {
        hook.before("replace", true);
        LOCAL.replace(source, target);
    }

    @Override
    public void delete(String path) throws IOException {
        hook.before("delete", false);
        LOCAL.delete(path);
    }
}
