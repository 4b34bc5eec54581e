package dev.nomadacl.change.plan;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import org.springframework.util.StringUtils;

/** What a batch does to each of its tokens. */
public enum Action {
    CREATE("token.create"),
    REVOKE("token.revoke"),
    ROTATE("token.rotate"),
    EDIT("token.update");

    private final String auditAction;

    Action(String auditAction) {
        this.auditAction = auditAction;
    }

    public String auditAction() {
        return auditAction;
    }

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** As it starts a heading or a button. */
    public String verb() {
        return StringUtils.capitalize(label());
    }

    public boolean makesTokens() {
        return this == CREATE || this == ROTATE;
    }
}
