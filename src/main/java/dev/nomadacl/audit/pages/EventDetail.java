package dev.nomadacl.audit.pages;

import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.audit.AuditEvent;
import dev.nomadacl.audit.CanonicalForm;
import dev.nomadacl.text.Json;
import dev.nomadacl.web.LineDiff;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One event, with its before and after set side by side. */
public record EventDetail(
        AuditEvent event, List<Field> fields, @Nullable LineDiff rules) {
    public record Field(String name, String before, String after) {
        public boolean changed() {
            return !before.equals(after);
        }
    }

    static EventDetail of(AuditEvent event) {
        JsonNode before = state(event.before());
        JsonNode after = state(event.after());
        boolean hasRules =
                before.path("rules").isString() || after.path("rules").isString();
        List<Field> fields = Stream.concat(before.propertyNames().stream(), after.propertyNames().stream())
                .distinct()
                .filter(name -> !(hasRules && name.equals("rules")))
                .map(name -> new Field(name, text(before.path(name)), text(after.path(name))))
                .toList();
        return new EventDetail(
                event, fields, hasRules ? LineDiff.of(text(before.path("rules")), text(after.path("rules"))) : null);
    }

    public String line() {
        return CanonicalForm.of(event);
    }

    private static JsonNode state(@Nullable String json) {
        JsonNode state = Json.MAPPER.readTree(requireNonNullElse(json, "{}"));
        return state.isObject() ? state : Json.MAPPER.createObjectNode().set("value", state);
    }

    private static String text(JsonNode value) {
        if (value.isArray()) {
            return value.valueStream().map(EventDetail::text).collect(Collectors.joining(", "));
        }
        if (value.isNull() || value.isMissingNode()) {
            return "";
        }
        return value.isObject() ? value.toString() : value.asString();
    }
}
