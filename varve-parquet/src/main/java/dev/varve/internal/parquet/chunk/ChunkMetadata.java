package dev.varve.internal.parquet.chunk;

/**
 * What the footer says of a column chunk.
 *
 * @param columnMetadata the encoded ColumnMetaData struct
 * @param columnIndexStart relative to the file's first column index; the length is zero if the chunk has none
 * @param offsetIndexStart relative to the file's first offset index
 */
record ChunkMetadata(
        byte[] columnMetadata,
        long uncompressedBytes,
        long compressedBytes,
        int columnIndexStart,
        int columnIndexLength,
        int offsetIndexStart,
        int offsetIndexLength) {}
