package dev.varve.internal.parquet.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.parquet.io.StorageErrors;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.Utf8;
import dev.varve.internal.variant.json.JsonText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** The file to which bad records are added, as JSON Lines. It is created when the first one turns up. */
final class Rejects {
    private final String path;
    private final Progress progress;
    private final ByteBuilder pending = new ByteBuilder();

    Rejects(String path, Progress progress) {
        this.path = path;
        this.progress = progress;
    }

    synchronized void add(String file, Place place, String cause, byte[] text, int start, int end) {
        pending.appendUtf8("{\"file\":");
        appendString(file);
        pending.appendUtf8(",\"line\":" + place.line() + ",\"column\":" + place.column() + ",\"cause\":");
        appendString(cause);
        pending.appendUtf8(",\"record\":");
        appendString(new String(text, start, end - start, UTF_8));
        if (!Utf8.isValid(text, start, end - start)) {
            pending.appendUtf8(",\"base64\":");
            JsonText.appendBinary(pending, text, start, end - start);
        }
        pending.appendUtf8("}\n");
        progress.rejects.incrementAndGet();
    }

    private void appendString(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        JsonText.appendString(pending, utf8, 0, utf8.length);
    }

    /** Called before the good records beside them go on, so that a load cannot commit without its rejects. */
    synchronized void flush() {
        if (pending.length() > 0) {
            try {
                Files.write(Path.of(path), pending.toByteArray(), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            } catch (IOException e) {
                throw StorageErrors.cannotWrite(path, e);
            }
            pending.clear();
        }
    }
}
