package dev.nomadacl.token;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.audit.AuditEvent;
import dev.nomadacl.audit.AuditLog;
import dev.nomadacl.change.ledger.Descriptions;
import dev.nomadacl.change.ledger.Known;
import dev.nomadacl.change.ledger.Provenance;
import dev.nomadacl.nomad.Policy;
import dev.nomadacl.nomad.Role;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.text.Uuids;
import dev.nomadacl.token.RecordedStates.PastRole;
import dev.nomadacl.web.Download;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tokens, roles and policies on record, wound back one event at a time. */
final class PastCluster {
    /** @param holds the policies that it had, directly or by role, and that existed */
    record Row(
            String accessorId,
            String name,
            String type,
            List<String> policies,
            List<String> roles,
            List<String> holds,
            boolean global,
            @Nullable String region,
            Instant createdAt,
            @Nullable Instant expiresAt,
            boolean expired,
            @Nullable String owner) {
        static final List<Download.Column<Row>> COLUMNS = List.of(
                new Download.Column<>("accessorId", Row::accessorId),
                new Download.Column<>("name", Row::name),
                new Download.Column<>("type", Row::type),
                new Download.Column<>("policies", Row::policies),
                new Download.Column<>("roles", Row::roles),
                new Download.Column<>("holds", Row::holds),
                new Download.Column<>("global", Row::global),
                new Download.Column<>("region", Row::region),
                new Download.Column<>("createdAt", Row::createdAt),
                new Download.Column<>("expiresAt", Row::expiresAt),
                new Download.Column<>("expired", Row::expired),
                new Download.Column<>("owner", Row::owner));
    }

    private final Instant moment;
    private final Map<String, Known> tokens = new HashMap<>();
    private final Map<String, PastRole> roles = new HashMap<>();
    private final Map<String, String> roleIdsByName = new HashMap<>();
    private final Map<String, String> rules = new TreeMap<>();
    private final Set<String> deletedRoles = new HashSet<>();
    private final Set<String> restoredTokens = new HashSet<>();
    private final Set<Long> unreadable = new HashSet<>();
    private boolean maskedGrants;

    PastCluster(Instant moment, List<Known> now) {
        this.moment = moment;
        for (Known known : now) {
            if (known.object() instanceof Token token) {
                tokens.put(token.id(), known);
            } else if (known.object() instanceof Role role) {
                roles.put(role.id(), new PastRole(role.name(), role.policies()));
            } else if (known.object() instanceof Policy policy) {
                rules.put(policy.name(), policy.rules());
            }
        }
    }

    /** Events come newest first. */
    void undo(AuditEvent event) {
        String id = event.target() == null ? null : event.target().id();
        String before = event.before();
        if (event.action().equals(AuditLog.UNREADABLE)) {
            unreadable.add(event.seq());
        }
        if (id == null) {
            return;
        }
        if (event.action().startsWith("role.")) {
            roleIdsByName.clear();
        }
        switch (event.action()) {
            case "token.create" -> undoCreation(id);
            case "token.update", "token.revoke", "token.expire" ->
                restore(event, RecordedStates.token(before), was -> restoreToken(id, was));
            case "role.create" -> roles.remove(id);
            case "role.update", "role.delete" ->
                restore(event, RecordedStates.role(before), was -> restoreRole(id, was));
            case "policy.create" -> rules.remove(id);
            case "policy.update", "policy.delete" ->
                restore(event, RecordedStates.policy(before), was -> rules.put(id, was.rules()));
            default -> {}
        }
    }

    /** The numbers of the events that could not be undone. */
    Set<Long> unreadable() {
        return unreadable;
    }

    boolean hasMaskedGrants() {
        return maskedGrants;
    }

    List<Row> rows() {
        return tokens.values().stream()
                .map(this::row)
                .sorted(Comparator.comparing(Row::name).thenComparing(Row::accessorId))
                .toList();
    }

    Map<String, String> rules() {
        return rules;
    }

    /** An event names only roles that exist, so one that was deleted before a token changed is lost from that token. */
    List<String> doubtfulRoles() {
        return deletedRoles.stream()
                .filter(roles::containsKey)
                .map(id -> requireNonNull(roles.get(id)).name())
                .sorted()
                .toList();
    }

    private <T> void restore(AuditEvent event, Optional<T> before, Consumer<T> putBack) {
        before.ifPresentOrElse(putBack, () -> unreadable.add(event.seq()));
    }

    /** A creation may be recorded late, if it was outside or cut off by a crash. A token says itself when it was made. */
    private void undoCreation(String id) {
        Known token = tokens.get(id);
        if (token == null || !((Token) token.object()).createdAt().isBefore(moment)) {
            tokens.remove(id);
            restoredTokens.remove(id);
        }
    }

    private void restoreToken(String id, Descriptions.TokenState was) {
        noteMasked(was.policies());
        noteMasked(was.roles());
        List<String> roleIds = was.roles().stream()
                .map(this::idOfRole)
                .filter(Objects::nonNull)
                .toList();
        Token token = new Token(
                id,
                was.name(),
                was.type().equals("management"),
                was.policies(),
                roleIds,
                was.region(),
                was.createdAt(),
                was.expiresAt(),
                0,
                0);
        tokens.put(id, new Known(token, Provenance.NONE.annotated(was.owner(), null)));
        restoredTokens.add(id);
    }

    private @Nullable String idOfRole(String name) {
        if (roleIdsByName.isEmpty()) {
            roles.forEach((id, role) -> roleIdsByName.put(role.name(), id));
        }
        return roleIdsByName.get(name);
    }

    private void noteMasked(List<String> names) {
        maskedGrants |= names.stream().anyMatch(name -> name.contains(Uuids.MASK));
    }

    private void restoreRole(String id, PastRole was) {
        noteMasked(was.policies());
        if (roles.put(id, was) == null && !restoredTokens.isEmpty()) {
            deletedRoles.add(id);
        }
    }

    private Row row(Known known) {
        Token token = (Token) known.object();
        List<PastRole> held = token.roleIds().stream()
                .map(roles::get)
                .filter(Objects::nonNull)
                .toList();
        List<String> holds = Stream.concat(
                        token.policies().stream(), held.stream().flatMap(role -> role.policies().stream()))
                .filter(rules::containsKey)
                .distinct()
                .sorted()
                .toList();
        return new Row(
                token.id(),
                token.name(),
                token.type(),
                token.policies(),
                held.stream().map(PastRole::name).sorted().toList(),
                holds,
                token.global(),
                token.region(),
                token.createdAt(),
                token.expiresAt(),
                token.expiredAt(moment),
                known.provenance().owner());
    }
}
