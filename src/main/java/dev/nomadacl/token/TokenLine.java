package dev.nomadacl.token;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of the token list, worded beforehand. Built from the shared fragments instead, fifty rows took longer to draw
 * than 100,000 tokens take to search.
 *
 * @param expires null for never
 */
public record TokenLine(
        String accessor,
        String shortAccessor,
        String url,
        String name,
        @Nullable String nameStyle,
        String selectLabel,
        List<Tag> badges,
        List<Tag> grants,
        @Nullable String owner,
        Moment created,
        @Nullable Moment expires,
        String expiresStyle) {

    public record Tag(
            String text,
            String style,
            @Nullable String title,
            @Nullable String url) {}

    public record Moment(String iso, String exact, String relative) {}
}
