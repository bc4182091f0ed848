package dev.varve.internal.parquet.io;

import dev.varve.error.VarveException;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Finds the files that a path, a folder or a glob names. */
public final class FileGlob {
    private static final String ANY_FOLDERS = "**";
    /** Ends a walk through links that form a loop. */
    private static final int MAX_DEPTH = 32;

    private final Storage storage;
    private final Map<String, FileInfo> found = new TreeMap<>();

    private FileGlob(Storage storage) {
        this.storage = storage;
    }

    /**
     * The files, in order of their absolute paths. A folder stands for all the files below it. A name that exists is
     * taken literally, whatever brackets it has. Folders and wildcards pass over names that start with a dot or an
     * underscore, as in Spark.
     *
     * @throws VarveException PATH_NOT_FOUND if there is no such file
     */
    public static List<FileInfo> list(Storage storage, String pattern) {
        FileGlob glob = new FileGlob(storage);
        try {
            Path absolute = Path.of(pattern).toAbsolutePath().normalize();
            List<String> parts = new ArrayList<>();
            absolute.forEach(part -> parts.add(part.toString()));
            if (!pattern.isEmpty()) {
                glob.walk(String.valueOf(absolute.getRoot()).replaceFirst(".$", ""), parts, 0);
            }
        } catch (IOException e) {
            throw StorageErrors.cannotRead(pattern, e);
        } catch (IllegalArgumentException _) {
            // Neither a valid path nor a valid glob, so it names nothing.
        }
        if (glob.found.isEmpty()) {
            throw new VarveException("PATH_NOT_FOUND", "No file matches " + pattern + ". Check the path.");
        }
        return List.copyOf(glob.found.values());
    }

    private void walk(String path, List<String> parts, int depth) throws IOException {
        FileInfo info = storage.stat(path.isEmpty() ? "/" : path);
        if (info == null || !info.isFolder()) {
            if (info != null && parts.isEmpty()) {
                found.put(path, info);
            }
            return;
        }
        String part = parts.isEmpty() ? ANY_FOLDERS : parts.getFirst();
        List<String> rest = parts.isEmpty() ? parts : parts.subList(1, parts.size());
        if (part.equals(ANY_FOLDERS)) {
            if (depth > MAX_DEPTH) {
                throw new IOException("folders nest more than " + MAX_DEPTH + " deep, or link in a loop");
            } else if (!rest.isEmpty()) {
                walk(path, rest, depth);
            }
            for (String name : visibleNames(info)) {
                walk(path + "/" + name, rest.isEmpty() ? rest : parts, depth + 1);
            }
        } else if (storage.stat(path + "/" + part) != null) {
            walk(path + "/" + part, rest, depth);
        } else {
            PathMatcher matcher = FileSystems.getDefault().getPathMatcher("glob:" + part);
            for (String name : isHidden(part) ? storage.list(info.path()) : visibleNames(info)) {
                if (matcher.matches(Path.of(name))) {
                    walk(path + "/" + name, rest, depth);
                }
            }
        }
    }

    private List<String> visibleNames(FileInfo folder) throws IOException {
        List<String> names = new ArrayList<>(storage.list(folder.path()));
        names.removeIf(FileGlob::isHidden);
        return names;
    }

    /** A partition folder such as {@code _day=3} is not hidden. */
    public static boolean isHidden(String name) {
        return name.startsWith(".") || (name.startsWith("_") && !name.contains("="));
    }
}
