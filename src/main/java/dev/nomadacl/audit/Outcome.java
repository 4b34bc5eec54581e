package dev.nomadacl.audit;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

public enum Outcome {
    ATTEMPT,
    SUCCESS,
    FAILURE,
    UNKNOWN,
    DENIED;

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
