package dev.varve.internal.parquet.write;

/** A finished file, closed and durable. */
public record WrittenFile(String path, FileSummary summary) {}
