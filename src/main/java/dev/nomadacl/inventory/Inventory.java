package dev.nomadacl.inventory;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Cluster;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Policy;
import dev.nomadacl.nomad.Role;
import dev.nomadacl.nomad.Token;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What the cluster holds, as far as the console has heard. Safe to use from any thread. */
@Component
public final class Inventory {
    private final Map<Kind, Shelf> shelves = new EnumMap<>(Kind.class);
    private final List<Consumer<Difference>> listeners = new CopyOnWriteArrayList<>();
    private volatile @Nullable Cluster cluster;

    Inventory() {
        for (Kind kind : Kind.values()) {
            shelves.put(kind, new Shelf(kind, difference -> listeners.forEach(each -> each.accept(difference))));
        }
    }

    /** The listener is called under a lock, so it only takes note. */
    public void onDifference(Consumer<Difference> listener) {
        listeners.add(listener);
    }

    /** Known from the first load on. */
    public Cluster cluster() {
        return requireNonNull(cluster, "The inventory has not been loaded");
    }

    public @Nullable AclObject get(Kind kind, String id) {
        return shelf(kind).get(id);
    }

    public Stream<AclObject> all(Kind kind) {
        return shelf(kind).all();
    }

    public int count(Kind kind) {
        return shelf(kind).size();
    }

    /** Changes whenever an object of the kind does, for whoever keeps something that is derived from them. */
    public long revision(Kind kind) {
        return shelf(kind).revision();
    }

    public @Nullable Token token(String accessor) {
        return (Token) get(Kind.TOKEN, accessor);
    }

    public Stream<Token> tokens() {
        return all(Kind.TOKEN).map(Token.class::cast);
    }

    public List<Policy> policies() {
        return byName(Kind.POLICY, Policy.class);
    }

    public List<Role> roles() {
        return byName(Kind.ROLE, Role.class);
    }

    public @Nullable Role role(String id) {
        return (Role) get(Kind.ROLE, id);
    }

    /** Leaves out links to deleted roles, which grant nothing and never will. */
    public List<Role> roles(List<String> ids) {
        return ids.isEmpty()
                ? List.of()
                : ids.stream().map(this::role).filter(Objects::nonNull).toList();
    }

    public List<String> liveRoleIds(List<String> ids) {
        return roles(ids).stream().map(Role::id).toList();
    }

    public List<String> roleNames(List<String> ids) {
        return ids.isEmpty()
                ? List.of()
                : roles(ids).stream().map(Role::name).sorted().toList();
    }

    public List<String> missingPolicies(List<String> names) {
        return names.stream().filter(name -> get(Kind.POLICY, name) == null).toList();
    }

    /** Null for a global token. */
    public @Nullable String regionOf(Token token) {
        return token.global() ? null : cluster().region();
    }

    /** Whether the object was seen to go in the last quarter of an hour. */
    public boolean wasRemoved(Kind kind, String id) {
        return shelf(kind).wasRemoved(id);
    }

    /** Whether a UUID is the id of an object, present or just removed, and so not a secret. */
    public boolean isKnownId(String id) {
        return shelves.values().stream().anyMatch(shelf -> shelf.get(id) != null || shelf.wasRemoved(id));
    }

    /** Takes in the reply to one of our own writes, so that it shows before its event arrives. */
    public void put(AclObject object) {
        shelf(object.kind()).put(object);
    }

    public void remove(Kind kind, String id, long index) {
        shelf(kind).remove(id, index);
    }

    Shelf shelf(Kind kind) {
        return requireNonNull(shelves.get(kind));
    }

    void describe(Cluster described) {
        cluster = described;
    }

    private <T extends AclObject> List<T> byName(Kind kind, Class<T> type) {
        return all(kind)
                .map(type::cast)
                .sorted(Comparator.comparing(AclObject::name))
                .toList();
    }
}
