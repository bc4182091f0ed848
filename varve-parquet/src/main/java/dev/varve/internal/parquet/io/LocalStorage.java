package dev.varve.internal.parquet.io;

import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** {@link Storage} on {@code java.nio}. */
final class LocalStorage implements Storage {
    /** The JDK stages each transfer in a native buffer of its size and keeps that buffer per thread. */
    private static final int MAX_TRANSFER_BYTES = 1 << 20;

    @Override
    public @Nullable FileInfo stat(String path) throws IOException {
        try {
            BasicFileAttributes own =
                    Files.readAttributes(Path.of(path), BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            BasicFileAttributes file =
                    own.isSymbolicLink() ? Files.readAttributes(Path.of(path), BasicFileAttributes.class) : own;
            return new FileInfo(
                    path,
                    file.size(),
                    file.lastModifiedTime().to(TimeUnit.NANOSECONDS),
                    file.isDirectory(),
                    own.isSymbolicLink());
        } catch (NoSuchFileException _) {
            return null;
        }
    }

    @Override
    public String resolveLinks(String path) throws IOException {
        return Path.of(path).toRealPath().toString();
    }

    @Override
    public List<String> list(String folder) throws IOException {
        String[] names = new File(folder).list();
        if (names != null) {
            return Arrays.asList(names);
        }
        FileInfo info = stat(folder);
        if (info != null && info.isFolder()) {
            throw new AccessDeniedException(folder);
        }
        return List.of();
    }

    @Override
    public void read(String path, long position, byte[] target, int offset, int length) throws IOException {
        try (FileChannel channel = FileChannel.open(Path.of(path))) {
            int done = 0;
            while (done < length) {
                ByteBuffer part = ByteBuffer.wrap(target, offset + done, Math.min(length - done, MAX_TRANSFER_BYTES));
                int count = channel.read(part, position + done);
                if (count < 0) {
                    throw new EOFException("the file ends before byte " + (position + length));
                }
                done += count;
            }
        }
    }

    @Override
    public OutputStream create(String path) throws IOException {
        return new DurableStream(
                FileChannel.open(Path.of(path), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE));
    }

    @Override
    public void createFolder(String path) throws IOException {
        Path folder = Path.of(path);
        Path parent = folder.getParent();
        if (parent == null || Files.isDirectory(folder)) {
            return;
        }
        createFolder(parent.toString());
        Files.createDirectories(folder);
        syncFolder(parent.toString());
    }

    @Override
    public void syncFolder(String path) throws IOException {
        // Windows cannot open a folder, and journals its names anyway.
        if (File.separatorChar == '/') {
            try (FileChannel folder = FileChannel.open(Path.of(path))) {
                folder.force(true);
            }
        }
    }

    /** A rename would silently replace a rival's file; a hard link fails instead. */
    @Override
    public boolean publish(String source, String target) throws IOException {
        try {
            Files.createLink(Path.of(target), Path.of(source));
            return true;
        } catch (FileAlreadyExistsException _) {
            return false;
        }
    }

    @Override
    public void replace(String source, String target) throws IOException {
        Files.move(Path.of(source), Path.of(target), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void delete(String path) throws IOException {
        Files.deleteIfExists(Path.of(path));
    }

    private static final class DurableStream extends OutputStream {
        private final FileChannel channel;

        DurableStream(FileChannel channel) {
            this.channel = channel;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] source, int offset, int length) throws IOException {
            int done = 0;
            while (done < length) {
                done += channel.write(
                        ByteBuffer.wrap(source, offset + done, Math.min(length - done, MAX_TRANSFER_BYTES)));
            }
        }

        @Override
        public void close() throws IOException {
            if (channel.isOpen()) {
                try (channel) {
                    channel.force(false);
                }
            }
        }
    }
}
