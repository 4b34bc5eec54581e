package dev.nomadacl.grants;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.access.Access;
import dev.nomadacl.access.ParsedPolicy;
import dev.nomadacl.access.Problem;
import dev.nomadacl.access.Vocabulary;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Policy;
import dev.nomadacl.nomad.Role;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.signin.Level;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The policies, parsed, and the roles of one moment. Safe to use from any thread, but not on the event loop. */
public final class Rulebook {
    /** The policy that applies to requests without a token. */
    public static final String ANONYMOUS = "anonymous";

    private record Page(Policy stored, ParsedPolicy parsed) {}

    /** Equal lists of grants are one object in the inventory, so identity finds them without reading their names. */
    @SuppressWarnings("ReferenceEquality")
    private record Grants(List<String> policies, List<String> roleIds) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Grants that && policies == that.policies && roleIds == that.roleIds;
        }

        @Override
        public int hashCode() {
            return 31 * System.identityHashCode(policies) + System.identityHashCode(roleIds);
        }
    }

    private final Vocabulary vocabulary;
    private final Map<String, Page> pages = new LinkedHashMap<>();
    private final Map<String, Role> roles = new LinkedHashMap<>();
    private final Map<Grants, Holding> holdings = new ConcurrentHashMap<>();
    private final Holding management;

    /** Rules that the earlier book has read are not read again. */
    Rulebook(Vocabulary vocabulary, List<Policy> policies, List<Role> roles, @Nullable Rulebook earlier) {
        this.vocabulary = vocabulary;
        this.management = new Holding(Access.management(vocabulary), List.of(), List.of(), false, false, false, false);
        for (Policy policy : policies) {
            Page old = earlier == null ? null : earlier.pages.get(policy.name());
            boolean same = old != null && old.stored().rules().equals(policy.rules());
            pages.put(
                    policy.name(),
                    new Page(policy, same ? requireNonNull(old).parsed() : parse(policy.name(), policy.rules())));
        }
        roles.forEach(role -> this.roles.put(role.id(), role));
    }

    public Vocabulary vocabulary() {
        return vocabulary;
    }

    public ParsedPolicy parse(String name, String rules) {
        return ParsedPolicy.parse(vocabulary, name, rules);
    }

    /** By name. */
    public List<Policy> policies() {
        return pages.values().stream().map(Page::stored).toList();
    }

    public @Nullable Policy policy(String name) {
        Page page = pages.get(name);
        return page == null ? null : page.stored();
    }

    public List<Problem> problems(String policy) {
        Page page = pages.get(policy);
        return page == null ? List.of() : page.parsed().problems();
    }

    /** By name. */
    public List<Role> roles() {
        return List.copyOf(roles.values());
    }

    public @Nullable Role roleNamed(String name) {
        return roles.values().stream()
                .filter(role -> role.name().equals(name))
                .findFirst()
                .orElse(null);
    }

    public List<String> rolesWith(String policy) {
        return roles.values().stream()
                .filter(role -> role.policies().contains(policy))
                .map(Role::name)
                .toList();
    }

    public List<String> missing(List<String> policies) {
        return policies.stream().filter(name -> !pages.containsKey(name)).toList();
    }

    /** Names that do not exist are skipped, as Nomad skips them. */
    public Access access(Collection<String> policies) {
        List<ParsedPolicy> parsed = new ArrayList<>();
        for (String name : policies) {
            Page page = pages.get(name);
            if (page != null) {
                parsed.add(page.parsed());
            }
        }
        return Access.of(vocabulary, parsed);
    }

    public Access anonymous() {
        return access(List.of(ANONYMOUS));
    }

    /** What its grants come to, whether or not it has expired. */
    public Holding holding(Token token) {
        if (token.management()) {
            return management;
        }
        Grants grants = new Grants(token.policies(), token.roleIds());
        Holding known = holdings.get(grants);
        return known != null
                ? known
                : holdings.computeIfAbsent(grants, first -> holding(first.policies(), first.roleIds()));
    }

    public Holding holding(List<String> policies, List<String> roleIds) {
        // Interned, so that counting the uses of a name across all tokens compares references.
        Set<String> names = new LinkedHashSet<>();
        policies.forEach(name -> names.add(name.intern()));
        List<String> liveRoles = new ArrayList<>();
        for (String id : roleIds) {
            Role role = roles.get(id);
            if (role != null) {
                liveRoles.add(role.id());
                role.policies().forEach(name -> names.add(name.intern()));
            }
        }
        Access access = access(names);
        boolean auditor = names.contains(Level.AUDITOR_POLICY) && pages.containsKey(Level.AUDITOR_POLICY);
        return new Holding(
                access,
                List.copyOf(names),
                List.copyOf(liveRoles),
                !pages.keySet().containsAll(policies),
                liveRoles.size() < roleIds.size(),
                auditor,
                !auditor && access.grantsNothing());
    }

    /** Tells which of an earlier book's holdings would come out otherwise in this one. */
    Predicate<Holding> outdates(Rulebook earlier) {
        Set<String> policies = differing(pages, earlier.pages);
        Set<String> roleIds = differing(roles, earlier.roles);
        // A link that seemed dead may be to a role of which the news came late.
        return holding -> holding.linksDeletedRole()
                || !Collections.disjoint(policies, holding.policies())
                || !Collections.disjoint(roleIds, holding.roleIds());
    }

    /** The book as it would be if the policy or role were replaced; by null, to delete it. */
    Rulebook replacing(AclObject old, @Nullable AclObject replacement) {
        List<AclObject> all = Stream.<AclObject>concat(policies().stream(), roles.values().stream())
                .filter(object -> object.kind() != old.kind() || !object.id().equals(old.id()))
                .collect(Collectors.toCollection(ArrayList::new));
        Optional.ofNullable(replacement).ifPresent(all::add);
        return new Rulebook(vocabulary, only(Policy.class, all), only(Role.class, all), this);
    }

    /** Drops what was worked out for tokens that have gone, once there is much of it. */
    void tidy(int tokenCount) {
        if (holdings.size() > 2L * tokenCount + 1_000) {
            holdings.clear();
        }
    }

    private static Set<String> differing(Map<String, ?> one, Map<String, ?> other) {
        return Stream.concat(one.keySet().stream(), other.keySet().stream())
                .filter(key -> !Objects.equals(one.get(key), other.get(key)))
                .collect(Collectors.toSet());
    }

    private static <T> List<T> only(Class<T> type, List<AclObject> all) {
        return all.stream().filter(type::isInstance).map(type::cast).toList();
    }
}
