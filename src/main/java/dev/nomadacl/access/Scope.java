package dev.nomadacl.access;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.nomadacl.text.Version;
import java.util.Locale;
import java.util.regex.Pattern;

/** A kind of thing that a policy gives access to. */
public enum Scope {
    NAMESPACE,
    VARIABLES("1.4.0"),
    NODE_POOL("1.6.0"),
    HOST_VOLUME,
    NODE,
    AGENT,
    OPERATOR,
    QUOTA,
    PLUGIN,
    SENTINEL("1.11.3");

    private static final Pattern LABEL = Pattern.compile("[a-zA-Z0-9*-]{1,128}");
    private static final Pattern POOL_LABEL = Pattern.compile("[a-zA-Z0-9*_-]{1,128}");

    private final String since;

    /** In every version that the console supports. */
    Scope() {
        this("0.0.0");
    }

    Scope(String since) {
        this.since = since;
    }

    /** The block's name in a policy, and the value of {@code scope} in a question. */
    @JsonValue
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether rules and questions name a namespace, pool or volume. The other scopes span the cluster. */
    public boolean named() {
        return this == NAMESPACE || this == VARIABLES || this == NODE_POOL || this == HOST_VOLUME;
    }

    Version since() {
        return Version.parse(since);
    }

    /** What the name in a rule or question stands for. */
    String noun() {
        return this == VARIABLES ? "namespace" : key().replace('_', ' ');
    }

    boolean acceptsLabel(String label) {
        return (this == NODE_POOL ? POOL_LABEL : LABEL).matcher(label).matches();
    }

    String badLabel(String label) {
        return Wording.quote(label) + " cannot name a " + noun() + " in a policy. Use up to 128 letters, digits, "
                + (this == NODE_POOL ? "_, " : "") + "- and *.";
    }
}
