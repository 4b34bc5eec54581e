package dev.nomadacl.inventory;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.AuthMethod;
import dev.nomadacl.nomad.Cluster;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Policy;
import dev.nomadacl.nomad.Regions;
import dev.nomadacl.nomad.Role;
import dev.nomadacl.nomad.Token;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What the cluster holds, as far as the console has heard. Safe to use from any thread. */
@Component
public final class Inventory {
    private final Map<Kind, Shelf> shelves = new EnumMap<>(Kind.class);
    private final Map<String, Shelf> tokensByRegion = new ConcurrentHashMap<>();
    private final List<Consumer<Difference>> listeners = new CopyOnWriteArrayList<>();
    private volatile @Nullable Cluster cluster;

    Inventory() {
        for (Kind kind : EnumSet.complementOf(EnumSet.of(Kind.TOKEN))) {
            shelves.put(kind, newShelf(kind));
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

    public Regions regions() {
        return cluster().regions();
    }

    /** The region that has the token's original. */
    public String keeperOf(Token token) {
        return regions().keeperOf(token.region());
    }

    public @Nullable AclObject get(Kind kind, String id) {
        for (Shelf shelf : shelvesOf(kind)) {
            AclObject found = shelf.get(id);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    public Stream<AclObject> all(Kind kind) {
        return shelvesOf(kind).stream().map(Shelf::all).reduce(Stream::concat).orElseGet(Stream::empty);
    }

    public int count(Kind kind) {
        return shelvesOf(kind).stream().mapToInt(Shelf::size).sum();
    }

    /** Changes whenever an object of the kind does, for whoever keeps something that is derived from them. */
    public long revision(Kind kind) {
        return shelvesOf(kind).stream().mapToLong(Shelf::revision).sum();
    }

    public @Nullable Token token(String accessor) {
        return (Token) get(Kind.TOKEN, accessor);
    }

    public Stream<Token> tokens() {
        return all(Kind.TOKEN).map(Token.class::cast);
    }

    /** All tokens, for a search. */
    public List<Stretch> stretches() {
        return tokensByRegion.values().stream().flatMap(Shelf::stretches).toList();
    }

    public List<Policy> policies() {
        return byName(Kind.POLICY, Policy.class);
    }

    public List<Role> roles() {
        return byName(Kind.ROLE, Role.class);
    }

    /** The default one first. */
    public Stream<AuthMethod> authMethods() {
        return all(Kind.AUTH_METHOD).map(AuthMethod.class::cast).sorted(AuthMethod.DEFAULT_FIRST);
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

    /** Whether the object is among the latest that were seen to go, in the last quarter of an hour. */
    public boolean wasRemoved(Kind kind, String id) {
        return get(kind, id) == null && shelvesOf(kind).stream().anyMatch(shelf -> shelf.wasRemoved(id));
    }

    /** Whether a UUID is the id of an object, present or just removed, and so not a secret. */
    public boolean isKnownId(String id) {
        return Stream.concat(tokensByRegion.values().stream(), shelves.values().stream())
                .anyMatch(shelf -> shelf.get(id) != null || shelf.wasRemoved(id));
    }

    /** Takes in the reply to one of our own writes, so that it shows before its event arrives. */
    public void put(AclObject object) {
        shelfFor(object).put(object);
    }

    /** As {@link #put}. If the event came first, gives the equal token that it brought, so that only one is kept. */
    public Token share(Token token) {
        put(token);
        return shelfFor(token).get(token.id()) instanceof Token kept && kept.equals(token) ? kept : token;
    }

    public void remove(AclObject object, long index) {
        shelfFor(object).remove(object.id(), index);
    }

    /** For any kind but tokens. */
    Shelf shelf(Kind kind) {
        return requireNonNull(shelves.get(kind));
    }

    /** Each region counts its Raft indexes for itself, so each has its own shelf. */
    Shelf tokenShelf(String region) {
        return tokensByRegion.computeIfAbsent(region, first -> newShelf(Kind.TOKEN));
    }

    private Shelf shelfFor(AclObject object) {
        return object instanceof Token token ? tokenShelf(keeperOf(token)) : shelf(object.kind());
    }

    private Collection<Shelf> shelvesOf(Kind kind) {
        return kind == Kind.TOKEN ? tokensByRegion.values() : List.of(shelf(kind));
    }

    private Shelf newShelf(Kind kind) {
        return new Shelf(kind, difference -> listeners.forEach(each -> each.accept(difference)));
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
