package dev.varve.internal.sql.source;

import dev.varve.internal.parquet.io.FileInfo;
import dev.varve.internal.sql.plan.Source;
import java.util.List;
import java.util.Set;

/** A source that reads files of the user's, of which a load passes over those that it has read before. */
public interface FileSource extends Source {
    /** Without streams, which cannot be told apart. */
    List<FileInfo> inputFiles();

    /** This source without the files at these paths. */
    FileSource without(Set<String> paths);
}
