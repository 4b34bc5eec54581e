package dev.nomadacl.operations;

import dev.nomadacl.text.Uuids;
import java.util.regex.Pattern;
import org.springframework.boot.json.JsonWriter;
import org.springframework.boot.logging.structured.StructuredLoggingJsonMembersCustomizer;

/** Any UUID that a library quotes could be a secret. Named in application.yaml, since logging starts before any bean. */
public final class MaskedJsonLogs implements StructuredLoggingJsonMembersCustomizer<Object> {
    /** Spring quotes the URL of a request that fails, and the way back from an identity provider has these in it. */
    private static final Pattern LOGIN_PARAMETER = Pattern.compile("(?<=[?&]code=|[?&]state=)[^&\\s\"]+");

    @Override
    public void customize(JsonWriter.Members<Object> members) {
        members.applyingValueProcessor(
                JsonWriter.ValueProcessor.of(String.class, text -> text == null ? null : mask(text)));
    }

    private static String mask(String text) {
        return LOGIN_PARAMETER.matcher(Uuids.mask(text)).replaceAll(Uuids.MASK);
    }
}
