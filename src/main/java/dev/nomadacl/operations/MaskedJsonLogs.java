package dev.nomadacl.operations;

import dev.nomadacl.text.Uuids;
import org.springframework.boot.json.JsonWriter;
import org.springframework.boot.logging.structured.StructuredLoggingJsonMembersCustomizer;

/** Any UUID that a library quotes could be a secret. Named in application.yaml, since logging starts before any bean. */
public final class MaskedJsonLogs implements StructuredLoggingJsonMembersCustomizer<Object> {
    @Override
    public void customize(JsonWriter.Members<Object> members) {
        members.applyingValueProcessor(
                JsonWriter.ValueProcessor.of(String.class, text -> text == null ? null : Uuids.mask(text)));
    }
}
