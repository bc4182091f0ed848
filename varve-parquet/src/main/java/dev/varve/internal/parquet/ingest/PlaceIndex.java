package dev.varve.internal.parquet.ingest;

import static java.util.Objects.requireNonNull;

import dev.varve.internal.parquet.io.StorageErrors;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.TreeMap;

/** Finds the line of an offset in a plain file by reading it again, so that loading good data never counts lines. */
final class PlaceIndex {
    private final Input.File file;
    private final TreeMap<Long, Place> known = new TreeMap<>(Map.of(0L, Place.START));

    PlaceIndex(Input.File file) {
        this.file = file;
    }

    synchronized Place placeOf(long offset) {
        Map.Entry<Long, Place> before = requireNonNull(known.floorEntry(offset));
        long position = before.getKey();
        Place place = before.getValue();
        byte[] buffer = new byte[1 << 19];
        try (InputStream in = Streams.range(file, position, offset)) {
            for (int count; (count = in.read(buffer)) > 0; ) {
                place = place.after(buffer, 0, count);
                position += count;
                known.put(position, place);
            }
        } catch (IOException e) {
            throw StorageErrors.cannotRead(file.name(), e);
        }
        return place;
    }
}
