package dev.nomadacl.signin;

import dev.nomadacl.web.Requests;
import java.time.Instant;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebSession;

/**
 * Ends a session that only a page's own polling has used for too long. The session stores count every request as use,
 * so a live tail on an unattended screen would stay signed in for good.
 */
final class Idleness {
    private static final String LAST_USED = "lastUsed";

    private Idleness() {}

    static void markUsed(WebSession session) {
        session.getAttributes().put(LAST_USED, Instant.now());
    }

    /** Empties a session that has idled out, rather than ending it, so that the same request can still sign in. */
    static void check(WebSession session, ServerWebExchange exchange) {
        Instant lastUsed = session.getAttribute(LAST_USED);
        if (lastUsed == null || session.getMaxIdleTime().isNegative()) {
            return;
        }
        if (lastUsed.plus(session.getMaxIdleTime()).isBefore(Instant.now())) {
            session.getAttributes().clear();
        } else if (!Requests.isPoll(exchange)) {
            markUsed(session);
        }
    }
}
