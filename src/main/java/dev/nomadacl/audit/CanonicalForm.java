package dev.nomadacl.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.JsonStringEncoder;

/**
 * An event as the one line that is exported and hashed. It is spelt out here, so that no library's defaults can change
 * the hashes of a stored log. docs/audit.md describes it.
 */
public final class CanonicalForm {
    private static final DateTimeFormatter TIME =
            new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

    private final StringBuilder line = new StringBuilder(768);
    private @Nullable Instant lastTime;
    private String lastTimeText = "";

    public static String of(AuditEvent event) {
        return new CanonicalForm().write(event).toString();
    }

    /** As a JSON Lines file has them. */
    public static byte[] lines(List<AuditEvent> events) {
        CanonicalForm form = new CanonicalForm();
        form.line.ensureCapacity(events.size() * 768);
        events.forEach(event -> form.write(event).append('\n'));
        return form.line.toString().getBytes(UTF_8);
    }

    private StringBuilder write(AuditEvent event) {
        line.append("{\"seq\":").append(event.seq());
        text(",\"time\":", time(event.time()));
        text(",\"action\":", event.action());
        text(",\"outcome\":", event.outcome().label());
        text(",\"source\":", event.source().label());
        object(",\"actor\":", event.actor(), this::actor);
        object(",\"target\":", event.target(), this::target);
        text(",\"operationId\":", event.operationId());
        text(",\"batchId\":", event.batchId());
        text(",\"reason\":", event.reason());
        line.append(",\"before\":").append(event.before()).append(",\"after\":").append(event.after());
        object(",\"error\":", event.error(), this::error);
        text(",\"hash\":", event.hash());
        return line.append('}');
    }

    private void actor(Actor actor) {
        text("\"accessorId\":", actor.accessorId());
        text(",\"name\":", actor.name());
        text(",\"address\":", actor.address());
    }

    private void target(Target target) {
        text("\"type\":", target.type());
        text(",\"id\":", target.id());
        text(",\"name\":", target.name());
        text(",\"region\":", target.region());
    }

    private void error(Failure error) {
        line.append("\"status\":").append(error.status());
        text(",\"method\":", error.method());
        text(",\"path\":", error.path());
        text(",\"message\":", error.message());
    }

    /** The events of one commit share their time. */
    private String time(Instant time) {
        if (!time.equals(lastTime)) {
            lastTime = time;
            lastTimeText = TIME.format(time);
        }
        return lastTimeText;
    }

    private <T> void object(String name, @Nullable T value, Consumer<T> fields) {
        line.append(name).append(value == null ? "null" : "{");
        if (value != null) {
            fields.accept(value);
            line.append('}');
        }
    }

    private void text(String name, @Nullable String value) {
        line.append(name);
        if (value == null) {
            line.append("null");
        } else if (isPlain(value)) {
            line.append('"').append(value).append('"');
        } else {
            JsonStringEncoder.getInstance().quoteAsString(value, line.append('"'));
            line.append('"');
        }
    }

    private static boolean isPlain(String value) {
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            if (c < ' ' || c == '"' || c == '\\') {
                return false;
            }
        }
        return true;
    }
}
