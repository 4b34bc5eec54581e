package dev.nomadacl.token;

import dev.nomadacl.change.ledger.Descriptions;
import dev.nomadacl.inventory.Gap;
import dev.nomadacl.text.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** Reads an event's before or after. One that was edited in the database into another shape reads as nothing. */
final class RecordedStates {
    record PastRole(String name, List<String> policies) {}

    record PastPolicy(String rules) {}

    private RecordedStates() {}

    static Optional<Descriptions.TokenState> token(@Nullable String json) {
        return read(json, Descriptions.TokenState.class)
                .filter(token -> whole(token.name(), token.type(), token.policies(), token.roles(), token.createdAt()));
    }

    static Optional<PastRole> role(@Nullable String json) {
        return read(json, PastRole.class).filter(role -> whole(role.name(), role.policies()));
    }

    static Optional<PastPolicy> policy(@Nullable String json) {
        return read(json, PastPolicy.class).filter(policy -> whole(policy.rules()));
    }

    static boolean isGap(@Nullable String json) {
        return read(json, Gap.class)
                .filter(gap -> whole(gap.from(), gap.to(), gap.cause()))
                .isPresent();
    }

    private static <T> Optional<T> read(@Nullable String json, Class<T> type) {
        try {
            return Optional.ofNullable(json).map(text -> Json.read(text, type));
        } catch (JacksonException e) {
            return Optional.empty();
        }
    }

    private static boolean whole(Object... fields) {
        return Arrays.stream(fields)
                .allMatch(field ->
                        field instanceof List<?> list ? list.stream().allMatch(Objects::nonNull) : field != null);
    }
}
