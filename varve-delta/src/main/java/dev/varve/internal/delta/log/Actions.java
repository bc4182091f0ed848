package dev.varve.internal.delta.log;

import dev.varve.variant.Variant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The actions of one commit or checkpoint. */
public final class Actions {
    private final List<AddFile> adds = new ArrayList<>();
    private final List<RemoveFile> removes = new ArrayList<>();
    private final Map<String, Long> applications = new HashMap<>();
    private final List<String> sidecars = new ArrayList<>();
    private @Nullable Protocol protocol;
    private @Nullable TableMetadata metadata;
    private @Nullable Variant commitInfo;
    private boolean addsData;

    /** The actions in text that a {@link CommitWriter} made. */
    public static Actions parse(byte[] json) {
        Actions actions = new Actions();
        actions.readLines(json);
        return actions;
    }

    /** Reads one action from each line. */
    void readLines(byte[] json) {
        for (Variant line : Json.parseLines(json)) {
            for (String kind : line.keys()) {
                Variant action = Json.optional(line, kind);
                if (action != null) {
                    add(kind, action);
                }
            }
        }
    }

    /** Other kinds of action matter only to features that guard themselves through the protocol. */
    void add(String kind, Variant action) {
        switch (kind) {
            case "add" -> {
                adds.add(AddFile.read(action));
                addsData |= Json.flag(action, "dataChange", true);
            }
            case "remove" -> removes.add(RemoveFile.read(action));
            case "protocol" -> protocol = Protocol.read(action);
            case "metaData" -> metadata = TableMetadata.read(action);
            case "txn" ->
                applications.put(
                        Json.required(action, "appId").getString(),
                        Json.required(action, "version").getLong());
            case "sidecar" -> sidecars.add(Json.required(action, "path").getString());
            case "commitInfo" -> commitInfo = action;
            default -> {}
        }
    }

    public List<AddFile> adds() {
        return adds;
    }

    /** Whether the added files hold new rows, and not just old ones rearranged. */
    public boolean addsData() {
        return addsData;
    }

    public List<RemoveFile> removes() {
        return removes;
    }

    public Map<String, Long> applications() {
        return applications;
    }

    List<String> sidecars() {
        return sidecars;
    }

    public @Nullable Protocol protocol() {
        return protocol;
    }

    public @Nullable TableMetadata metadata() {
        return metadata;
    }

    public @Nullable Variant commitInfo() {
        return commitInfo;
    }
}
