package dev.nomadacl.web;

import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.text.Uuids;
import dev.nomadacl.text.Words;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/** A 422 for one parameter. */
public final class BadInput extends ResponseStatusException {
    private static final long serialVersionUID = 1L;

    record Wrong(@Nullable Integer row, String field, String message) {}

    public BadInput(String field, String message) {
        super(HttpStatus.UNPROCESSABLE_CONTENT, message);
        getBody().setProperty("errors", List.of(new Wrong(null, field, Uuids.mask(message))));
    }

    static void refuseOthers(Collection<String> given, List<String> known) {
        for (String field : given) {
            if (!known.contains(field)) {
                throw new BadInput(
                        Uuids.mask(field),
                        Words.quote(field) + " is not known here." + Words.suggestion(field, known)
                                + (known.isEmpty() ? "" : " Known are: " + String.join(", ", known) + "."));
            }
        }
    }

    @Override
    public String getMessage() {
        return requireNonNullElse(getReason(), "");
    }
}
