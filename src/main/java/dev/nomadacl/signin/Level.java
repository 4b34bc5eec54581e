package dev.nomadacl.signin;

import java.util.Locale;

/** What a signed-in token may do in the console, from least to most. */
public enum Level {
    /** Sees its own token. */
    HOLDER,
    /** Reads and exports everything but secrets. */
    AUDITOR,
    OPERATOR;

    public static final String AUDITOR_POLICY = "console-auditor";

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
