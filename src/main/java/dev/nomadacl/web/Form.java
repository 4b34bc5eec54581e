package dev.nomadacl.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.springframework.http.codec.multipart.FilePart;
import org.springframework.http.codec.multipart.Part;
import org.springframework.util.LinkedMultiValueMap;
import org.springframework.util.MultiValueMap;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** The fields of a posted form or a query, by name. A field that is missing reads as empty. */
public final class Form {
    private final MultiValueMap<String, String> fields;
    private final Map<String, byte[]> files;

    private Form(MultiValueMap<String, String> fields, Map<String, byte[]> files) {
        this.fields = fields;
        this.files = files;
    }

    public static Form query(ServerWebExchange exchange) {
        return new Form(exchange.getRequest().getQueryParams(), Map.of());
    }

    /** Arrives off the event loop, since a field can hold 10 MB. */
    public static Mono<Form> posted(ServerWebExchange exchange) {
        return exchange.getFormData().flatMap(encoded -> {
            Form form = new Form(new LinkedMultiValueMap<>(encoded).deepCopy(), new HashMap<>());
            return exchange.getMultipartData()
                    .flatMapIterable(Map::values)
                    .flatMapIterable(parts -> parts)
                    .concatMap(part -> Bodies.bytes(part.content()).doOnNext(content -> form.add(part, content)))
                    .then(Mono.just(form))
                    .publishOn(Schedulers.boundedElastic());
        });
    }

    /** Without the space around it. */
    public String text(String name) {
        return raw(name).strip();
    }

    public String raw(String name) {
        return requireNonNullElse(fields.getFirst(name), "");
    }

    /** A text box drops line breaks, so one that was left alone gives the text that it began with, whole. */
    public String line(String name, String original) {
        return raw(name).equals(original.replaceAll("[\r\n]", "")) ? original : text(name);
    }

    /** A browser sends line breaks as CRLF. A box that was left alone gives the text that it began with, exactly. */
    public String lines(String name, String original) {
        String typed = plainBreaks(raw(name));
        return typed.equals(plainBreaks(original)) ? original : typed;
    }

    /** As {@link #lines}, where the space around the text is neither kept nor counts as a change. */
    public String strippedLines(String name, String original) {
        String typed = plainBreaks(text(name));
        return typed.equals(plainBreaks(original.strip())) ? original : typed;
    }

    public boolean has(String name) {
        return fields.containsKey(name);
    }

    public List<String> all(String name) {
        return fields.getOrDefault(name, List.of());
    }

    public boolean ticked(String name) {
        return raw(name).equals("true");
    }

    /** Strict, for a switch that a script sets: a value that is not understood must not read as "off". */
    public boolean flag(String name) {
        String value = text(name).toLowerCase(Locale.ROOT);
        if (has(name) && !Set.of("true", "false", "1", "0", "").contains(value)) {
            throw new BadInput(name, "Give " + name + " as true or false.");
        }
        return has(name) && !value.equals("false") && !value.equals("0");
    }

    public int positive(String name, int otherwise) {
        if (text(name).isEmpty()) {
            return otherwise;
        }
        if (!text(name).matches("0*[1-9]\\d{0,8}")) {
            throw new BadInput(name, "Give " + name + " as a whole number from 1 up.");
        }
        return Integer.parseInt(text(name));
    }

    /** A {@code limit} past the most is not refused, but cut down to it. */
    public int limit(int usual, int most) {
        return Math.min(positive("limit", usual), most);
    }

    /** For a route that changes something, where a misspelt {@code dryRun} would be costly. */
    public Form only(String... known) {
        BadInput.refuseOthers(fields.keySet(), List.of(known));
        return this;
    }

    public byte[] file(String name) {
        return files.getOrDefault(name, new byte[0]);
    }

    private void add(Part part, byte[] content) {
        if (part instanceof FilePart) {
            files.put(part.name(), content);
        } else {
            fields.add(part.name(), new String(content, UTF_8));
        }
    }

    private static String plainBreaks(String text) {
        return text.replaceAll("\r\n?", "\n");
    }
}
