package dev.nomadacl.change;

import dev.nomadacl.nomad.Kind;
import dev.nomadacl.text.Words;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** The kinds of object that the console is set to leave alone. */
@Component
public final class ReadOnly {
    private static final Map<String, Set<Kind>> NAMES = Map.of(
            "false", Set.of(),
            "true", Set.of(Kind.values()),
            "tokens", Set.of(Kind.TOKEN),
            "policies", Set.of(Kind.POLICY),
            "roles", Set.of(Kind.ROLE),
            "sso", Set.of(Kind.AUTH_METHOD, Kind.BINDING_RULE));

    private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);

    ReadOnly(@Value("${console.read-only:}") String setting) {
        for (String name : Words.list(setting.toLowerCase(Locale.ROOT))) {
            Set<Kind> named = NAMES.get(name);
            if (named == null) {
                throw new IllegalArgumentException(
                        "Set CONSOLE_READ_ONLY to true, or to any of tokens, policies, roles and sso: "
                                + Words.quote(name) + " is none of them.");
            }
            kinds.addAll(named);
        }
    }

    /** Null if objects of the kind may be changed. */
    public @Nullable String why(Kind kind) {
        if (!kinds.contains(kind)) {
            return null;
        }
        return kinds.size() == Kind.values().length
                ? "This console is set to read-only, so it changes nothing in Nomad."
                : "This console is set to read-only for " + plural(kind) + ", so it does not change them.";
    }

    private static String plural(Kind kind) {
        return switch (kind) {
            case TOKEN -> "tokens";
            case POLICY -> "policies";
            case ROLE -> "roles";
            case AUTH_METHOD, BINDING_RULE -> "auth methods and binding rules";
        };
    }
}
