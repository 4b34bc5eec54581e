package dev.nomadacl.change.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.audit.Masking;
import dev.nomadacl.change.Fault;
import dev.nomadacl.change.Limits;
import dev.nomadacl.change.Refused;
import dev.nomadacl.change.TokenRequest;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.Cluster;
import dev.nomadacl.nomad.Feature;
import dev.nomadacl.nomad.Policy;
import dev.nomadacl.nomad.Role;
import dev.nomadacl.text.Durations;
import dev.nomadacl.text.Words;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks typed values against the cluster, and collects what is wrong with them. */
final class Fields {
    private static final Pattern NUMBER = Pattern.compile("\\{(n{1,9})(?::0?([1-9]))?}");
    private static final String NO_LIFETIME = "Give a lifetime such as 8h, or write never.";
    private static final String NO_NAME = "Give the token a name.";
    private static final Map<String, String> EMPTY_CELL = Map.of("ttl", NO_LIFETIME, "name", NO_NAME);
    private static final int MOST_SUGGESTIONS = 1_000;

    private final Cluster cluster;
    private final Masking masking;
    private final Set<String> policies;
    private final Map<String, String> roleIds;
    private final Set<Fault> faults = new LinkedHashSet<>();
    private final Map<String, String> suggestions = new HashMap<>();
    private @Nullable Integer row;

    Fields(Inventory inventory, Masking masking) {
        this.cluster = inventory.cluster();
        this.masking = masking;
        this.policies =
                inventory.policies().stream().map(Policy::name).collect(Collectors.toCollection(LinkedHashSet::new));
        this.roleIds = inventory.roles().stream()
                .collect(Collectors.toMap(Role::name, Role::id, (a, b) -> b, LinkedHashMap::new));
    }

    /** The row that later faults belong to. */
    void at(@Nullable Integer newRow) {
        row = newRow;
    }

    void fault(String field, String message) {
        faults.add(new Fault(row, field, message));
    }

    void refuseIfFaulty(List<Fault> earlier) {
        refuseIfFaulty(earlier, UnaryOperator.identity());
    }

    void refuseIfFaulty(List<Fault> earlier, UnaryOperator<List<Fault>> report) {
        // A wrong title leaves the whole column empty, which is one fault rather than one for each row.
        EMPTY_CELL.forEach((column, message) -> {
            if (earlier.stream().anyMatch(fault -> column.equals(fault.field()))) {
                faults.removeIf(fault -> fault.message().equals(message));
            }
        });
        if (!faults.isEmpty() || !earlier.isEmpty()) {
            throw Refused.invalid(report.apply(
                    Stream.concat(earlier.stream(), faults.stream()).toList()));
        }
    }

    /** Fills in {@code {n}}, or its zero-padded forms {@code {n:3}} and {@code {nnn}}. */
    static String numbered(String pattern, int n) {
        if (!pattern.contains("{n")) {
            return pattern;
        }
        String digits = String.valueOf(n);
        return NUMBER.matcher(pattern).replaceAll(match -> {
            int width = match.group(2) == null ? match.group(1).length() : Integer.parseInt(match.group(2));
            return "0".repeat(Math.max(0, width - digits.length())) + digits;
        });
    }

    private static @Nullable String whyNotName(String name) {
        int bytes = name.getBytes(UTF_8).length;
        if (bytes > Limits.NAME_BYTES) {
            return "A name can be " + Limits.NAME_BYTES + " bytes long at most, and this one is " + Words.number(bytes)
                    + ".";
        }
        // Nomad would store another character, and a lost reply could then not be matched.
        return name.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)
                ? "The name is not valid Unicode."
                : null;
    }

    /** False if it is at fault. */
    boolean name(String name) {
        String why = whyNotName(name);
        if (why != null) {
            fault("name", why);
        }
        return why == null;
    }

    boolean requiredName(String name) {
        if (name.isBlank()) {
            fault("name", NO_NAME);
        }
        return name(name);
    }

    /** A name from a pattern in which {@code {name}} is the old one. It is refused at once, not once for each token. */
    String renamed(String pattern, String oldName, int n) {
        String name = whyNotName(pattern) == null ? numbered(pattern, n).replace("{name}", oldName) : pattern;
        requiredName(name);
        refuseIfFaulty(List.of());
        return name;
    }

    boolean management(String type) {
        if (!type.isEmpty() && !type.equalsIgnoreCase("client") && !type.equalsIgnoreCase("management")) {
            fault("type", "The type is client or management, not " + Words.quote(type) + ".");
        }
        return type.equalsIgnoreCase("management");
    }

    /** Null for a global token. */
    @Nullable
    String region(String typedGlobal, String typed) {
        if (global(typedGlobal)) {
            if (!typed.isEmpty()) {
                fault(
                        "region",
                        "A global token is valid in every region. Leave the region out, or make the token local.");
            }
            return null;
        }
        if (typed.isEmpty()) {
            return cluster.regions().usual();
        }
        // Nomad tells names apart by letter case, and people mostly do not.
        List<String> meant = cluster.members().contains(typed)
                ? List.of(typed)
                : cluster.members().stream().filter(typed::equalsIgnoreCase).toList();
        if (meant.size() != 1) {
            fault(
                    "region",
                    "There is no region " + Words.quote(typed) + ". This cluster has: "
                            + String.join(", ", cluster.members()) + ".");
            return typed;
        }
        return meant.get(0);
    }

    private boolean global(String typed) {
        String word = typed.toLowerCase(Locale.ROOT);
        boolean yes = TokenRequest.meansGlobal(word);
        if (!yes && !Set.of("", "false", "no", "n", "0", "local").contains(word)) {
            fault("global", "Write true or false, not " + Words.quote(typed) + ".");
        }
        return yes;
    }

    /** Zero if it is at fault. */
    long count(String typed) {
        if (typed.isEmpty()) {
            return 1;
        }
        if (typed.matches("0*[1-9]\\d{0,11}(\\.0{1,2})?")) {
            return (long) Double.parseDouble(typed);
        }
        fault("count", "The count is a whole number from 1 up, without separators, not " + Words.quote(typed) + ".");
        return 0;
    }

    /** Nomad accepts a policy that does not exist, and the token comes alive when someone makes one of that name. */
    List<String> policies(List<String> typed) {
        List<String> names = limited("policies", typed);
        names.stream()
                .filter(name -> !policies.contains(name))
                .forEach(name -> unknown("policies", "policy", name, policies));
        return names;
    }

    List<String> roleIds(List<String> typed) {
        String lacking = typed.isEmpty() ? null : cluster.lacks(Feature.ROLES);
        if (lacking != null) {
            fault("roles", lacking);
            return List.of();
        }
        List<String> names = limited("roles", typed);
        names.stream()
                .filter(name -> !roleIds.containsKey(name))
                .forEach(name -> unknown("roles", "role", name, roleIds.keySet()));
        return names.stream().map(roleIds::get).filter(Objects::nonNull).toList();
    }

    static @Nullable String whyNotGrants(boolean management, boolean hasGrants) {
        if (management == hasGrants) {
            return management
                    ? "A management token can do everything, so it takes no policies or roles."
                    : "A client token needs a policy or a role.";
        }
        return null;
    }

    /** Null for never, or if it is at fault. */
    @Nullable
    Duration lifetime(String typed) {
        if (typed.equalsIgnoreCase("never")) {
            return null;
        }
        if (typed.isEmpty()) {
            fault("ttl", NO_LIFETIME);
            return null;
        }
        Duration lifetime = duration("ttl", typed);
        String why = lifetime == null ? null : whyNotLifetime(cluster, lifetime);
        if (why != null) {
            fault("ttl", why);
        }
        return lifetime;
    }

    /** In whole seconds, rounded down. Null if it is at fault. */
    @Nullable
    Duration duration(String field, String typed) {
        try {
            return Durations.parse(typed).truncatedTo(ChronoUnit.SECONDS);
        } catch (IllegalArgumentException e) {
            fault(field, requireNonNullElse(e.getMessage(), "That is not a duration."));
            return null;
        }
    }

    static @Nullable String whyNotLifetime(Cluster cluster, Duration lifetime) {
        if (!cluster.supports(Feature.EXPIRY)) {
            return cluster.lacks(Feature.EXPIRY);
        }
        if (lifetime.compareTo(cluster.minLifetime()) < 0) {
            return "A lifetime of " + Durations.words(lifetime) + " is below the server's minimum of "
                    + Durations.words(cluster.minLifetime()) + ".";
        }
        if (lifetime.compareTo(cluster.maxLifetime()) > 0) {
            return "A lifetime of " + Durations.words(lifetime) + " is above the server's maximum of "
                    + Durations.words(cluster.maxLifetime()) + ", which Nomad's token_max_expiration_ttl sets.";
        }
        return null;
    }

    /** An owner or a note, fit to be stored. Null if it is blank. */
    @Nullable
    String text(String field, String typed) {
        if (typed.length() > Limits.TEXT_LENGTH) {
            fault(field, "The " + field + " can be " + Words.count(Limits.TEXT_LENGTH, "character") + " long at most.");
        }
        return typed.isBlank() ? null : masking.mask(typed.strip());
    }

    private List<String> limited(String field, List<String> typed) {
        List<String> names = typed.stream().distinct().sorted().toList();
        if (names.size() > Limits.GRANTS_PER_TOKEN) {
            fault(field, "A token takes " + Limits.GRANTS_PER_TOKEN + " " + field + " at most.");
            return List.of();
        }
        return names;
    }

    private void unknown(String field, String noun, String name, Set<String> choices) {
        String key = field + " " + name;
        String hint = suggestions.size() < MOST_SUGGESTIONS
                ? suggestions.computeIfAbsent(key, first -> Words.suggestion(name, choices))
                : suggestions.getOrDefault(key, "");
        fault(field, "There is no " + noun + " " + Words.quote(name) + "." + hint);
    }
}
