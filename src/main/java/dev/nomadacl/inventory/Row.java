package dev.nomadacl.inventory;

import dev.nomadacl.nomad.AclObject;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Objects side by side in the order of their arrival. A scan of an array takes a fraction of the time that a hash map's
 * nodes do, which lie all over the heap. One thread at a time changes it, and any may scan it meanwhile.
 */
final class Row {
    private static final int SMALLEST = 16;
    private static final int STRETCH = 10_000;

    /** Where an object is. It moves when the gaps are closed. */
    static final class Place {
        private int at;
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record View(@Nullable AclObject[] objects, int length) {}

    private @Nullable AclObject[] objects = new AclObject[SMALLEST];
    private @Nullable Place[] places = new Place[SMALLEST];
    private int length;
    private int gaps;
    private volatile View view = new View(objects, 0);

    Place add(AclObject object) {
        if (length == objects.length) {
            repack();
        }
        Place place = new Place();
        place.at = length++;
        places[place.at] = place;
        set(place, object);
        return place;
    }

    void set(Place place, @Nullable AclObject object) {
        objects[place.at] = object;
        view = new View(objects, length);
    }

    void remove(Place place) {
        places[place.at] = null;
        set(place, null);
        if (++gaps > SMALLEST + length / 2) {
            repack();
        }
    }

    Stream<AclObject> stream() {
        View now = view;
        return Arrays.stream(now.objects(), 0, now.length()).filter(Objects::nonNull);
    }

    /** The same objects, in stretches that each take a plain loop. */
    Stream<Stretch> stretches() {
        View now = view;
        return IntStream.iterate(0, from -> from < now.length(), from -> from + STRETCH)
                .mapToObj(from -> new Stretch(now.objects(), from, Math.min(now.length(), from + STRETCH)));
    }

    /** Into new arrays, so that a scan that is under way sees each object once. */
    private void repack() {
        int size = SMALLEST + (length - gaps) * 3 / 2;
        @Nullable AclObject[] packed = new AclObject[size];
        @Nullable Place[] moved = new Place[size];
        int next = 0;
        for (Place place : places) {
            if (place != null) {
                packed[next] = objects[place.at];
                moved[next] = place;
                place.at = next++;
            }
        }
        objects = packed;
        places = moved;
        length = next;
        gaps = 0;
        view = new View(objects, length);
    }
}
