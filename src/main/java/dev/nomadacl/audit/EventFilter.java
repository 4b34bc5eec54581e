package dev.nomadacl.audit;

import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.web.Query;
import dev.nomadacl.web.TimeRange;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A search of the log. An event matches if it meets every condition. */
public final class EventFilter {
    public static final Set<String> KEYS =
            Set.of("action", "outcome", "source", "actor", "target", "batch", "operation", "is", "time", "created");

    /** Met by an event that has any of the terms. */
    record Exact(boolean negated, List<String> terms) {}

    record Period(boolean negated, TimeRange range) {}

    private record Text(boolean negated, String value) {}

    final List<Exact> exacts = new ArrayList<>();
    final List<Period> periods = new ArrayList<>();
    private final List<Text> texts = new ArrayList<>();
    private boolean asksForViews;

    private EventFilter() {}

    /** @throws BadInput if the search cannot be understood */
    public static EventFilter parse(String q) {
        EventFilter filter = new EventFilter();
        Instant now = Instant.now();
        Query.parse(q, KEYS).terms().forEach(term -> filter.add(term, now));
        return filter;
    }

    public boolean isEmpty() {
        return exacts.isEmpty() && periods.isEmpty() && texts.isEmpty();
    }

    /** Whether it names something that pages leave out unless asked. */
    public boolean asksForViews() {
        return asksForViews;
    }

    boolean hasText() {
        return !texts.isEmpty();
    }

    boolean matchesText(AuditEvent event) {
        if (texts.isEmpty()) {
            return true;
        }
        String words = wordsOf(event);
        return texts.stream().allMatch(text -> mentions(event, words, text.value()) != text.negated());
    }

    private void add(Query.Term term, Instant now) {
        switch (term.key()) {
            case "" -> texts.add(new Text(term.negated(), term.value().toLowerCase(Locale.ROOT)));
            case "time", "created" -> periods.add(new Period(term.negated(), TimeRange.past(term, now)));
            default -> {
                List<String> terms = termsFor(term);
                exacts.add(new Exact(term.negated(), terms));
                asksForViews |= !term.negated()
                        && (terms.contains(Terms.ROUTINE)
                                || (term.key().equals("action") && Terms.isRoutine(term.value())));
            }
        }
    }

    private static List<String> termsFor(Query.Term term) {
        return switch (term.key()) {
            case "action" -> List.of(Terms.of("action", term.value().replaceFirst("\\.?\\*?$", "")));
            case "outcome" -> oneOf(term, Arrays.stream(Outcome.values()).map(Outcome::label));
            case "source" -> oneOf(term, Arrays.stream(Source.values()).map(Source::label));
            case "is" -> oneOf(term, Stream.of("error", "view"));
            case "target" -> List.of(Terms.of("id", term.value()), Terms.of("name", term.value()));
            default -> List.of(Terms.of(term.key(), term.value()));
        };
    }

    private static List<String> oneOf(Query.Term term, Stream<String> values) {
        Map<String, String> terms =
                values.collect(Collectors.toMap(value -> value, value -> Terms.of(term.key(), value)));
        return List.of(term.choice(terms));
    }

    private static String wordsOf(AuditEvent event) {
        StringJoiner words = new StringJoiner("\n").add(event.action()).add(requireNonNullElse(event.reason(), ""));
        if (event.actor() != null) {
            words.add(requireNonNullElse(event.actor().name(), ""))
                    .add(requireNonNullElse(event.actor().address(), ""));
        }
        if (event.target() != null) {
            words.add(requireNonNullElse(event.target().name(), ""));
        }
        if (event.error() != null) {
            words.add(event.error().message())
                    .add(requireNonNullElse(event.error().path(), ""));
        }
        return words.toString().toLowerCase(Locale.ROOT);
    }

    private static boolean mentions(AuditEvent event, String words, String text) {
        return words.contains(text)
                || starts(event.batchId(), text)
                || (event.target() != null && starts(event.target().id(), text))
                || (event.actor() != null && starts(event.actor().accessorId(), text));
    }

    private static boolean starts(@Nullable String id, String text) {
        return id != null && id.startsWith(text);
    }
}
