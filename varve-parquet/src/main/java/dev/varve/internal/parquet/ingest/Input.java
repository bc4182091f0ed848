package dev.varve.internal.parquet.ingest;

import dev.varve.internal.parquet.io.FileGlob;
import dev.varve.internal.parquet.io.FileInfo;
import dev.varve.internal.parquet.io.Storage;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** A file or stream to read, compressed or not. */
public sealed interface Input {
    /** The name in errors and in the source column. */
    String name();

    record File(Storage storage, FileInfo info) implements Input {
        @Override
        public String name() {
            return info.path();
        }
    }

    /** Whole records of a file, between two of the offsets that {@link Ingest#cut} gives. */
    record Range(File file, long from, long to) implements Input {
        @Override
        public String name() {
            return file.name();
        }
    }

    /** A stream, which is read once and then closed. */
    record Piped(String name, InputStream stream) implements Input {}

    /** The files that a path, folder or glob names; see {@link FileGlob#list}. */
    static List<Input> list(Storage storage, String pattern) {
        return of(storage, FileGlob.list(storage, pattern));
    }

    static List<Input> of(Storage storage, List<FileInfo> files) {
        List<Input> inputs = new ArrayList<>();
        for (FileInfo file : files) {
            inputs.add(new File(storage, file));
        }
        return inputs;
    }
}
