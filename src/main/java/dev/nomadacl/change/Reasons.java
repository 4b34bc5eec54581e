package dev.nomadacl.change;

import dev.nomadacl.text.Words;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** What the reason for a change must be like. */
@Component
public final class Reasons {
    private final boolean required;
    private final Pattern pattern;
    private final String wanted;

    Reasons(
            @Value("${console.reason.required:false}") boolean required,
            @Value("${console.reason.pattern:}") String pattern,
            @Value("${console.reason.hint:}") String hint) {
        this.required = required || !pattern.isEmpty();
        this.pattern = compile(pattern);
        this.wanted =
                !hint.isBlank() ? hint.strip() : pattern.isEmpty() ? "" : "It must contain a match for " + pattern;
    }

    public boolean required() {
        return required;
    }

    /** For beside the field. */
    public String hint() {
        return ((required ? "Required. " : "") + "Goes in the audit log. " + wanted).strip();
    }

    /** Null if the reason will do. */
    @Nullable
    String faultIn(String reason) {
        if (reason.length() > Limits.TEXT_LENGTH) {
            return "The reason can be " + Words.count(Limits.TEXT_LENGTH, "character") + " long at most.";
        }
        if (reason.isBlank()) {
            return required ? ("Give a reason for this change. " + wanted).strip() : null;
        }
        return pattern.matcher(reason.strip()).find() ? null : "This reason is not of the kind required. " + wanted;
    }

    private static Pattern compile(String pattern) {
        try {
            return Pattern.compile(pattern);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    "Set CONSOLE_REASON_PATTERN to a regular expression, such as OPS-[0-9]+ (" + e.getDescription()
                            + ").");
        }
    }
}
