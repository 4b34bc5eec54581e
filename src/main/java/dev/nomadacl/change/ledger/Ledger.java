package dev.nomadacl.change.ledger;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.AuditLog;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.audit.Masking;
import dev.nomadacl.change.Limits;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.nomad.TokenSpec;
import dev.nomadacl.store.Sql;
import dev.nomadacl.text.Recent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Each object as the log last described it, in the database and, after each commit, in memory. A change moves the
 * ledger and adds its event in one transaction, which is why nothing is recorded twice. Whoever records a change has
 * the object in {@link Holds}.
 */
@Component
public final class Ledger {
    private final AuditLog log;
    private final Descriptions descriptions;
    private final KnownTable table;
    private final Holds holds;
    private final Map<Kind, Map<String, Known>> known = new EnumMap<>(Kind.class);
    private final Recent<Key, Long> removed = new Recent<>(2 * Limits.TOKENS_PER_BATCH, Duration.ofHours(1));

    Ledger(AuditLog log, Descriptions descriptions, Masking masking, Holds holds) {
        this.holds = holds;
        this.log = log;
        this.descriptions = descriptions;
        this.table = new KnownTable(masking);
        for (Kind kind : Kind.values()) {
            known.put(kind, new ConcurrentHashMap<>());
        }
    }

    public @Nullable Known get(Kind kind, String id) {
        return of(kind).get(id);
    }

    public Provenance provenance(String accessor) {
        Known token = get(Kind.TOKEN, accessor);
        return token == null ? Provenance.NONE : token.provenance();
    }

    public Collection<Known> all(Kind kind) {
        return Collections.unmodifiableCollection(of(kind).values());
    }

    /**
     * Whether it is not on record yet and looks like something that the console is making. Ask before taking a hold: our
     * own object is first expected, then held, then on record.
     */
    public boolean awaitsClaim(AclObject object) {
        return holds.isExpected(object) && get(Key.of(object)) == null;
    }

    /** Whether this object's removal is among the latest that were recorded. */
    public boolean wasRemoved(AclObject object) {
        return Objects.equals(removed.get(Key.of(object)), object.createIndex());
    }

    /** If a change starts from a state that is not yet on record, how it got there is recorded first, as outside. */
    public void record(Sql sql, List<Change> changes) {
        Map<Key, Optional<Known>> results = new LinkedHashMap<>();
        List<Entry> events = new ArrayList<>();
        for (Change change : changes) {
            Key key = Key.of(change.object());
            Known current =
                    results.getOrDefault(key, Optional.ofNullable(get(key))).orElse(null);
            Known before = change.before();
            if (before != null && current == null && wasRemoved(before.object())) {
                continue;
            }
            if (before != null && (current == null || differ(current.object(), before.object()))) {
                events.add(descriptions.eventFor(new Change(current, before, Attribution.OUTSIDE, null)));
            }
            events.add(descriptions.eventFor(change));
            results.put(key, Optional.ofNullable(change.after()));
        }
        log.append(sql, events);
        table.delete(
                sql,
                results.keySet().stream()
                        .map(this::get)
                        .filter(Objects::nonNull)
                        .toList());
        table.insert(sql, results.values().stream().flatMap(Optional::stream).toList());
        sql.afterCommit(() -> {
            changes.stream()
                    .filter(change -> change.after() == null)
                    .map(Change::object)
                    .forEach(gone -> removed.put(Key.of(gone), gone.createIndex()));
            results.forEach((key, after) -> of(key.kind()).compute(key.id(), (id, old) -> after.orElse(null)));
        });
    }

    /** A write that leaves a token as it was is no change. For the rest it may have changed a secret that we drop. */
    static boolean differ(AclObject recorded, AclObject seen) {
        if (recorded.modifyIndex() == seen.modifyIndex()) {
            return false;
        }
        return !(recorded instanceof Token was
                && seen instanceof Token is
                && TokenSpec.of(was).equals(TokenSpec.of(is)));
    }

    /** The part of loading that needs no inventory. */
    List<KnownTable.Stub> stubs(Sql sql) {
        return table.stubs(sql);
    }

    /** Gives the number of objects on record. */
    int load(Sql sql, List<KnownTable.Stub> stubs, Inventory inventory) {
        stubs.forEach(stub -> remember(table.complete(sql, stub, inventory)));
        return stubs.size();
    }

    /** Takes in what was there before the console first started, with one event for all of it. */
    void baseline(Sql sql, List<AclObject> objects) {
        List<Known> rows = objects.stream()
                .sorted(Comparator.comparingLong(AclObject::createIndex))
                .map(object -> new Known(object, Provenance.NONE))
                .toList();
        Map<String, Long> counts = objects.stream()
                .collect(Collectors.groupingBy(object -> object.kind().label(), TreeMap::new, Collectors.counting()));
        table.insert(sql, rows);
        log.append(
                sql,
                List.of(Entry.success("inventory.baseline", Attribution.CONSOLE).with(counts)));
        sql.afterCommit(() -> rows.forEach(this::remember));
    }

    @Nullable
    Known get(Key key) {
        return get(key.kind(), key.id());
    }

    private void remember(Known object) {
        of(object.object().kind()).put(object.object().id(), object);
    }

    private Map<String, Known> of(Kind kind) {
        return requireNonNull(known.get(kind));
    }
}
