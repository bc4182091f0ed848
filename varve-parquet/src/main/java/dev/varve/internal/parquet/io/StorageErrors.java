package dev.varve.internal.parquet.io;

import dev.varve.error.VarveException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Turns the failures of a {@link Storage} into errors for users. */
public final class StorageErrors {
    private StorageErrors() {}

    public static VarveException cannotRead(String path, IOException cause) {
        String condition =
                cause instanceof NoSuchFileException ? "FAILED_READ_FILE.FILE_NOT_EXIST" : "FAILED_READ_FILE.NO_HINT";
        return new VarveException(condition, "Cannot read " + path + ": " + reason(cause) + ".", cause);
    }

    public static VarveException cannotUse(String path, IOException cause) {
        return new VarveException("FAILED_FILE_OPERATION", "Cannot use " + path + ": " + reason(cause) + ".", cause);
    }

    public static VarveException cannotWrite(String path, IOException cause) {
        return new VarveException("TASK_WRITE_FAILED", "Cannot write " + path + ": " + reason(cause) + ".", cause);
    }

    private static String reason(IOException cause) {
        String reason = switch (cause) {
            case NoSuchFileException _ -> "no such file or folder";
            case AccessDeniedException _ -> "permission denied";
            case FileAlreadyExistsException _ -> "a file is in the way";
            case FileSystemException failure -> failure.getReason();
            default -> cause.getMessage();
        };
        return reason == null ? cause.getClass().getSimpleName() : reason;
    }
}
