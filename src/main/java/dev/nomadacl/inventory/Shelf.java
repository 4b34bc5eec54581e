package dev.nomadacl.inventory;

import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Listing;
import dev.nomadacl.text.Recent;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The objects of one kind. News of them comes from lists, events and the replies to our own writes, in any order, and
 * counts if its Raft index is newer. A list also counts for whatever has had no news since it was asked for, even with
 * an older index, since a cluster restored from a snapshot goes back in time.
 */
final class Shelf {
    /** When something that was only {@linkplain #recall recalled} was heard of. */
    private static final long NEVER = 0;

    private record Entry(AclObject object, long heardAt, Row.Place place) {}

    private record Removal(long index, long heardAt) {}

    private final Kind kind;
    private final Consumer<Difference> differences;
    private final Map<String, Entry> entries = new ConcurrentHashMap<>();
    private final Row row = new Row();
    private final Recent<String, Removal> removals = new Recent<>(100_000, Duration.ofMinutes(15));
    private final AtomicLong clock = new AtomicLong();
    private final AtomicLong revision = new AtomicLong();
    private final AtomicLong seenIndex = new AtomicLong();
    private final Object oneListAtATime = new Object();
    private long newestListAskedAt;

    Shelf(Kind kind, Consumer<Difference> differences) {
        this.kind = kind;
        this.differences = differences;
    }

    @Nullable
    AclObject get(String id) {
        Entry entry = entries.get(id);
        return entry == null ? null : entry.object();
    }

    Stream<AclObject> all() {
        return row.stream();
    }

    Stream<Stretch> stretches() {
        return row.stretches();
    }

    int size() {
        return entries.size();
    }

    boolean wasRemoved(String id) {
        return !entries.containsKey(id) && removals.get(id) != null;
    }

    /** Changes whenever the contents do. */
    long revision() {
        return revision.get();
    }

    /** Every change up to this index is on the shelf. */
    AtomicLong seenIndex() {
        return seenIndex;
    }

    synchronized void put(AclObject object) {
        if (object.modifyIndex() > newestIndexOf(object.id())) {
            store(object, clock.incrementAndGet());
        }
    }

    synchronized void remove(String id, long index) {
        if (index >= newestIndexOf(id)) {
            discard(id, new Removal(index, clock.incrementAndGet()));
        }
    }

    /** Shows an object as it was last known, until the first list says how it is. False if that has come already. */
    boolean recall(AclObject object) {
        synchronized (oneListAtATime) {
            if (newestListAskedAt == NEVER) {
                storeIfUnheardOf(object);
            }
            return newestListAskedAt == NEVER;
        }
    }

    private synchronized void storeIfUnheardOf(AclObject object) {
        if (newestIndexOf(object.id()) < 0) {
            store(object, NEVER);
        }
    }

    /** Call before asking for a list, and pass the result to {@link #compareWith}. */
    long now() {
        return clock.incrementAndGet();
    }

    /** A list that another has overtaken is dropped: it could bring back an object that came and went between them. */
    void compareWith(Listing<AclObject> listing, long askedAt) {
        synchronized (oneListAtATime) {
            if (askedAt > newestListAskedAt) {
                newestListAskedAt = askedAt;
                takeIn(listing, askedAt);
                seenIndex.accumulateAndGet(listing.index(), Math::max);
            }
        }
    }

    /** Locks the shelf for one object at a time, so that replies and events need not wait for the whole list. */
    private void takeIn(Listing<AclObject> listing, long askedAt) {
        Set<String> listed = new HashSet<>();
        for (AclObject object : listing.items()) {
            listed.add(object.id());
            confirm(object, askedAt);
        }
        for (String id : entries.keySet()) {
            if (!listed.contains(id)) {
                dropUnlisted(id, new Removal(listing.index(), askedAt));
            }
        }
    }

    private synchronized void confirm(AclObject listed, long askedAt) {
        Entry entry = entries.get(listed.id());
        Removal removal = entry == null ? removals.get(listed.id()) : null;
        long heardAt = entry != null ? entry.heardAt() : removal != null ? removal.heardAt() : 0;
        boolean counts = heardAt < askedAt || listed.modifyIndex() > newestIndexOf(listed.id());
        if (counts && (entry == null || heardAt == NEVER || entry.object().modifyIndex() != listed.modifyIndex())) {
            store(listed, askedAt);
        }
    }

    private synchronized void dropUnlisted(String id, Removal removal) {
        Entry entry = entries.get(id);
        if (entry != null
                && (entry.heardAt() < removal.heardAt() || entry.object().modifyIndex() < removal.index())) {
            discard(id, removal);
        }
    }

    private long newestIndexOf(String id) {
        AclObject present = get(id);
        Removal removal = present == null ? removals.get(id) : null;
        return present != null ? present.modifyIndex() : removal != null ? removal.index() : -1;
    }

    private void store(AclObject object, long heardAt) {
        Entry old = entries.get(object.id());
        if (old != null) {
            row.set(old.place(), object);
        }
        entries.put(object.id(), new Entry(object, heardAt, old == null ? row.add(object) : old.place()));
        revision.incrementAndGet();
        differences.accept(new Difference(kind, object.id(), object));
    }

    private void discard(String id, Removal removal) {
        removals.put(id, removal);
        Entry old = entries.remove(id);
        if (old != null) {
            row.remove(old.place());
            revision.incrementAndGet();
            differences.accept(new Difference(kind, id, null));
        }
    }
}
