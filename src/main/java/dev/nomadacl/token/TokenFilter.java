package dev.nomadacl.token;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.change.Guards;
import dev.nomadacl.change.ledger.Ledger;
import dev.nomadacl.change.ledger.Provenance;
import dev.nomadacl.change.run.Downloads;
import dev.nomadacl.grants.TokenQualifier;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.Role;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.web.Query;
import dev.nomadacl.web.TimeRange;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Turns a search into a test of one token. */
@Component
final class TokenFilter {
    private static final Set<String> OWN_KEYS = Set.of(
            "name",
            "type",
            "policy",
            "role",
            "holds",
            "expires",
            "created",
            "batch",
            "scope",
            "region",
            "is",
            "owner",
            "note",
            "creator",
            "downloaded-by");

    private final Inventory inventory;
    private final Ledger ledger;
    private final Guards guards;
    private final Downloads downloads;
    private final Map<String, TokenQualifier> lent;
    private final Set<String> keys = new HashSet<>(OWN_KEYS);

    TokenFilter(Inventory inventory, Ledger ledger, Guards guards, Downloads downloads, List<TokenQualifier> lent) {
        this.inventory = inventory;
        this.ledger = ledger;
        this.guards = guards;
        this.downloads = downloads;
        this.lent = lent.stream().collect(Collectors.toMap(TokenQualifier::key, qualifier -> qualifier));
        keys.addAll(this.lent.keySet());
    }

    Query parse(String q) {
        return Query.parse(q, keys);
    }

    Predicate<Token> of(Query query) {
        Instant now = Instant.now();
        return query.terms().stream()
                .map(term -> term.negated() ? test(term, now).negate() : test(term, now))
                .reduce(Predicate::and)
                .orElse(token -> true);
    }

    private Predicate<Token> test(Query.Term term, Instant now) {
        String value = folded(term.value());
        return switch (term.key()) {
            case "" -> freeText(value);
            case "name" -> token -> token.name().equals(term.value());
            case "type" ->
                term.choice(Map.<String, Predicate<Token>>of(
                        "client", token -> !token.management(), "management", Token::management));
            case "scope" ->
                term.choice(
                        Map.<String, Predicate<Token>>of("local", token -> !token.global(), "global", Token::global));
            case "region" -> token -> term.value().equalsIgnoreCase(token.region());
            case "is" ->
                term.choice(Map.<String, Predicate<Token>>of(
                        "managed", guards::isManaged, "expired", token -> token.expiredAt(now)));
            case "policy" -> token -> token.policies().contains(term.value());
            case "role" -> inRole(role -> role.name().equals(term.value()));
            case "holds" ->
                inRole(role -> role.policies().contains(term.value()))
                        .or(token -> token.policies().contains(term.value()));
            case "expires" -> expiry(term, now);
            case "created" -> within(TimeRange.past(term, now), Token::createdAt);
            case "batch" -> known(provenance -> value.equals(provenance.batchId()));
            case "owner" -> known(provenance -> contains(provenance.owner(), value));
            case "note" -> known(provenance -> contains(provenance.note(), value));
            case "creator" -> known(provenance -> isPerson(provenance.creatorId(), provenance.creator(), value));
            case "downloaded-by" ->
                known(provenance -> downloads.of(provenance.batchId()).stream()
                        .anyMatch(person -> isPerson(person.accessorId(), person.name(), value)));
            default -> requireNonNull(lent.get(term.key())).test(term);
        };
    }

    private static Predicate<Token> freeText(String value) {
        boolean mayBeAccessor = value.matches("[0-9a-f-]+");
        return token ->
                contains(token.name(), value) || (mayBeAccessor && token.id().startsWith(value));
    }

    private static Predicate<Token> expiry(Query.Term term, Instant now) {
        return switch (folded(term.value())) {
            case "never" -> token -> token.expiresAt() == null;
            case "expired", "past" -> token -> token.expiredAt(now);
            default -> within(TimeRange.future(term, now), Token::expiresAt);
        };
    }

    private static Predicate<Token> within(TimeRange range, Function<Token, @Nullable Instant> time) {
        return token -> {
            Instant at = time.apply(token);
            return at != null && range.contains(at);
        };
    }

    private Predicate<Token> inRole(Predicate<Role> wanted) {
        Set<String> ids =
                inventory.roles().stream().filter(wanted).map(Role::id).collect(Collectors.toSet());
        return token -> {
            List<String> held = token.roleIds();
            for (int i = 0; i < held.size(); i++) {
                if (ids.contains(held.get(i))) {
                    return true;
                }
            }
            return false;
        };
    }

    private Predicate<Token> known(Predicate<Provenance> wanted) {
        return token -> wanted.test(ledger.provenance(token.id()));
    }

    /** A short word such as "ed" would start one accessor in 256 by chance, so an accessor needs its first eight digits. */
    private static boolean isPerson(@Nullable String accessor, @Nullable String name, String value) {
        return contains(name, value) || (accessor != null && value.length() >= 8 && accessor.startsWith(value));
    }

    /** Without a lower-case copy of the text, since a search looks at every name. */
    private static boolean contains(@Nullable String text, String value) {
        if (text == null || value.isEmpty()) {
            return text != null;
        }
        for (int at = 0, last = text.length() - value.length(); at <= last; at++) {
            int same = 0;
            while (same < value.length() && mayMatch(text.charAt(at + same), value.charAt(same))) {
                same++;
            }
            if (same == value.length() && text.regionMatches(true, at, value, 0, same)) {
                return true;
            }
        }
        return false;
    }

    /** Rules most places out quickly. Beyond ASCII, letter case is left to the JDK. */
    private static boolean mayMatch(char any, char lower) {
        return (any | 0x20) == (lower | 0x20) || (any | lower) > 127;
    }

    /** Letter by letter, as {@code regionMatches} compares: {@code toLowerCase} makes two of a dotted capital I. */
    private static String folded(String text) {
        return text.codePoints()
                .map(Character::toLowerCase)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }
}
