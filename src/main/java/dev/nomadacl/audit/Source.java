package dev.nomadacl.audit;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Through what a thing was done. */
public enum Source {
    UI,
    API,
    /** Straight on Nomad, which does not say by whom. */
    OUTSIDE,
    /** By the console, unasked or on a schedule. */
    CONSOLE;

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
