package dev.nomadacl.findings;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Most urgent first. */
public enum Severity {
    HIGH,
    MEDIUM,
    LOW;

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
