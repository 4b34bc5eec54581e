package dev.nomadacl.audit;

import dev.nomadacl.text.Json;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;

/**
 * Tells the rows that were edited into something that is no event. Each is read as an event with its own action and the
 * row's own hash, which cannot match it, so verification names the row and all else goes on.
 */
final class Unreadable {

    private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59.999Z");

    private Unreadable() {}

    static boolean hasSoundValues(AuditEvent row) {
        return isTime(row.time()) && isState(row.before()) && isState(row.after());
    }

    private static boolean isTime(Instant time) {
        return !time.isBefore(Instant.EPOCH) && !time.isAfter(LATEST);
    }

    /** States go into replies and exports as they are, so each has to be one JSON value on one line. */
    private static boolean isState(@Nullable String text) {
        if (text == null) {
            return true;
        }
        try (JsonParser json = Json.MAPPER.createParser(text)) {
            return text.indexOf('\n') < 0
                    && text.indexOf('\r') < 0
                    && json.nextToken() != null
                    && json.skipChildren().nextToken() == null;
        } catch (JacksonException e) {
            return false;
        }
    }

    /** Keeps who and what, so that it shows in their histories. The rest is in {@code after}, as text. */
    static AuditEvent standIn(AuditEvent row, String outcome, String source) {
        Map<String, @Nullable String> stored = new LinkedHashMap<>();
        stored.put("time", row.time().toString());
        stored.put("action", row.action());
        stored.put("outcome", outcome);
        stored.put("source", source);
        stored.put("before", row.before());
        stored.put("after", row.after());
        stored.put("error", row.error() == null ? null : row.error().message());
        return new AuditEvent(
                row.seq(),
                isTime(row.time()) ? row.time() : Instant.EPOCH,
                AuditLog.UNREADABLE,
                Outcome.FAILURE,
                Source.CONSOLE,
                row.actor(),
                row.target(),
                row.operationId(),
                row.batchId(),
                row.reason(),
                null,
                Json.write(stored),
                Failure.of("This event was changed in the database, and can no longer be read."),
                row.hash());
    }
}
