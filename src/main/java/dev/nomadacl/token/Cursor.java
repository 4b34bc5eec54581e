package dev.nomadacl.token;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.nomad.Token;
import dev.nomadacl.text.Json;
import dev.nomadacl.web.BadInput;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** All that the last token of a page is sorted by, so that the next page starts right even if that token has gone. */
record Cursor(
        String id,
        String name,
        boolean management,
        @Nullable Instant expiresAt,
        Instant createdAt) {
    Cursor {
        requireNonNull(id);
        requireNonNull(name);
        requireNonNull(createdAt);
    }

    static String after(Token last) {
        Cursor place = new Cursor(last.id(), last.name(), last.management(), last.expiresAt(), last.createdAt());
        return Base64.getUrlEncoder().withoutPadding().encodeToString(Json.MAPPER.writeValueAsBytes(place));
    }

    /** A token that sorts where the last one did. Null to start at the first page. */
    static @Nullable Token read(String text) {
        try {
            Cursor place = text.isEmpty()
                    ? null
                    : Json.MAPPER.readValue(Base64.getUrlDecoder().decode(text), Cursor.class);
            return place == null ? null : place.standIn();
        } catch (IllegalArgumentException | JacksonException e) {
            throw new BadInput(
                    "cursor", "The cursor is not one that this list gave. Pass on the value of next as it is.");
        }
    }

    private Token standIn() {
        return new Token(id, name, management, List.of(), List.of(), null, createdAt, expiresAt, 0, 0);
    }
}
