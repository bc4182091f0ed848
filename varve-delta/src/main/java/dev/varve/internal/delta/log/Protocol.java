package dev.varve.internal.delta.log;

import dev.varve.variant.Variant;
import dev.varve.variant.VariantBuilder;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** The versions and features that a table demands of its readers and writers. */
public record Protocol(int readerVersion, int writerVersion, List<String> readerFeatures, List<String> writerFeatures) {
    static Protocol read(Variant action) {
        return new Protocol(
                (int) Json.required(action, "minReaderVersion").getLong(),
                (int) Json.required(action, "minWriterVersion").getLong(),
                Json.strings(action, "readerFeatures"),
                Json.strings(action, "writerFeatures"));
    }

    void write(VariantBuilder out) {
        out.key("minReaderVersion").appendLong(readerVersion);
        out.key("minWriterVersion").appendLong(writerVersion);
        if (readerVersion >= 3) {
            Json.putStrings(out, "readerFeatures", readerFeatures);
        }
        if (writerVersion >= 7) {
            Json.putStrings(out, "writerFeatures", writerFeatures);
        }
    }

    /** Every feature, with those that older versions imply. */
    public SortedSet<String> features() {
        SortedSet<String> features = new TreeSet<>(readerFeatures);
        features.addAll(writerFeatures);
        List<List<String>> byVersion = List.of(
                List.of("appendOnly", "invariants"),
                List.of("checkConstraints"),
                List.of("changeDataFeed", "generatedColumns"),
                List.of("columnMapping"),
                List.of("identityColumns"));
        for (int version = 2; version <= writerVersion && writerVersion < 7; version++) {
            features.addAll(byVersion.get(version - 2));
        }
        return features;
    }
}
