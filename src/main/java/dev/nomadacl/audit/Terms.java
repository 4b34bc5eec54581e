package dev.nomadacl.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The exact values by which an event can be found. */
final class Terms {
    /** Every event has it, so that a search never walks through numbers that have no row. */
    static final String ANY = of("is", "event");

    static final String ROUTINE = of("is", "view");
    static final String ERROR = of("is", "error");

    private Terms() {}

    static String of(String key, String value) {
        return key + ":" + value.toLowerCase(Locale.ROOT);
    }

    static List<String> of(AuditEvent event) {
        List<String> terms = new ArrayList<>();
        terms.add(ANY);
        String action = event.action();
        add(terms, "action", action, action.substring(0, Math.max(0, action.indexOf('.'))));
        add(terms, "outcome", event.outcome().label());
        add(terms, "source", event.source().label());
        add(terms, "batch", event.batchId());
        add(terms, "operation", event.operationId());
        if (event.actor() != null) {
            add(
                    terms,
                    "actor",
                    event.actor().accessorId(),
                    event.actor().name(),
                    event.actor().address());
        }
        if (event.target() != null) {
            add(terms, "id", event.target().id());
            add(terms, "name", event.target().name());
            add(
                    terms,
                    "batch",
                    event.target().type().equals("batch") ? event.target().id() : null);
        }
        if (isRoutine(action)) {
            terms.add(ROUTINE);
        }
        if (event.outcome() == Outcome.FAILURE || event.outcome() == Outcome.DENIED) {
            terms.add(ERROR);
        }
        return terms;
    }

    static boolean isRoutine(String action) {
        return action.endsWith(".view")
                || action.endsWith(".list")
                || action.endsWith(".plan")
                || action.equals("audit.checkpoint");
    }

    private static void add(List<String> terms, String key, @Nullable String... values) {
        for (String value : values) {
            if (value != null) {
                terms.add(of(key, value));
            }
        }
    }
}
