package dev.varve.internal.delta.log;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What the log says of a table at one version.
 *
 * @param applications the last version that each application recorded
 */
public record LogState(
        long version, Protocol protocol, TableMetadata metadata, Map<String, Long> applications, FileSet files) {

    /** The state after the commits that follow this one. */
    public LogState then(List<Actions> commits) {
        Protocol newProtocol = protocol;
        TableMetadata newMetadata = metadata;
        Map<String, Long> recorded = new HashMap<>();
        FileSet newFiles = files;
        for (Actions commit : commits) {
            newProtocol = Objects.requireNonNullElse(commit.protocol(), newProtocol);
            newMetadata = Objects.requireNonNullElse(commit.metadata(), newMetadata);
            recorded.putAll(commit.applications());
            long count = newFiles.approximateCount()
                    + commit.adds().size()
                    - commit.removes().size();
            newFiles = new FileSet(newFiles, () -> commit, count);
        }
        Map<String, Long> newApplications = applications;
        if (!recorded.isEmpty()) {
            newApplications = new HashMap<>(applications);
            newApplications.putAll(recorded);
        }
        return new LogState(version + commits.size(), newProtocol, newMetadata, newApplications, newFiles);
    }

    /** This version as it would be with other files. */
    public LogState withFiles(List<AddFile> others) {
        Actions listed = new Actions();
        listed.adds().addAll(others);
        return new LogState(version, protocol, metadata, applications, new FileSet(null, () -> listed, others.size()));
    }
}
