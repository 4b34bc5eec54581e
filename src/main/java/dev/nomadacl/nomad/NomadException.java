package dev.nomadacl.nomad;

import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.text.Uuids;
import java.time.DateTimeException;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.codec.DecodingException;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;
import reactor.util.retry.Retry;
import tools.jackson.core.JacksonException;

/** A failed call. It says what went wrong, and whether a write may have been applied all the same. */
public final class NomadException extends ResponseStatusException {
    private static final long serialVersionUID = 1L;
    private static final int MESSAGE_LENGTH = 1_000;
    private static final String TIMED_OUT = "no answer in time";

    /**
     * Asks once more after a denial. A server that is starting looks the token up before it has read its state, holds
     * the request until there is a leader, and then denies it.
     */
    public static final Retry ONCE_IF_DENIED =
            Retry.max(1).filter(because(Cause.DENIED)).onRetryExhaustedThrow((spec, last) -> last.failure());

    public enum Cause {
        /** No connection was made, so nothing was sent. */
        NO_CONNECTION,
        NO_LEADER,
        /** Too many connections from this address. */
        BUSY,
        /** A time-out, a dropped connection or a gateway's error. */
        NO_ANSWER,
        /** The token that was sent is unknown, expired or not allowed. */
        DENIED,
        MISSING,
        REJECTED,
        /** Any other server error, or a reply that cannot be read. */
        FAILED
    }

    private final Cause why;
    private final @Nullable Integer nomadStatus;
    private final String nomadMessage;

    private NomadException(Cause why, @Nullable Integer status, String message) {
        super(isOutage(why) || why == Cause.BUSY ? HttpStatus.SERVICE_UNAVAILABLE : HttpStatus.BAD_GATEWAY);
        String masked = Uuids.mask(message.strip());
        this.why = why;
        this.nomadStatus = status;
        this.nomadMessage = masked.substring(0, Math.min(masked.length(), MESSAGE_LENGTH));
        setDetail((isOutage(why) ? "Nomad cannot be reached: " : "Nomad answered: ") + nomadMessage);
    }

    static NomadException ofReply(int status, String body) {
        return new NomadException(classify(status, body), status, body.isBlank() ? "HTTP " + status : body);
    }

    static NomadException of(Throwable error) {
        if (error instanceof NomadException known) {
            return known;
        }
        Throwable root = NestedExceptionUtils.getMostSpecificCause(error);
        if (root instanceof JacksonException
                || error instanceof DecodingException
                || root instanceof DateTimeException) {
            // The parser's own message quotes the reply, which may hold a secret.
            return unreadable();
        }
        if (error instanceof TimeoutException) {
            return new NomadException(Cause.NO_ANSWER, null, TIMED_OUT);
        }
        String tls = TlsTrouble.in(error);
        return tls == null ? new NomadException(Cause.NO_ANSWER, null, rootMessage(error)) : notSent(error);
    }

    /** For a failure to connect, or to shake hands. */
    static NomadException notSent(Throwable error) {
        return new NomadException(
                Cause.NO_CONNECTION, null, requireNonNullElse(TlsTrouble.in(error), rootMessage(error)));
    }

    private static String rootMessage(Throwable error) {
        Throwable root = NestedExceptionUtils.getMostSpecificCause(error);
        return requireNonNullElse(root.getMessage(), root.getClass().getSimpleName());
    }

    static NomadException unreadable() {
        return new NomadException(Cause.FAILED, null, "the reply is not what Nomad sends");
    }

    static NomadException heldBack() {
        String why = "The console cannot confirm its lock in the database, so it sends nothing to Nomad.";
        NomadException refusal = new NomadException(Cause.NO_CONNECTION, null, why);
        refusal.setDetail(why);
        return refusal;
    }

    static NomadException streamEnded(String lastWords) {
        return new NomadException(Cause.NO_ANSWER, null, lastWords);
    }

    /** Statuses differ by version and forwarding adds a prefix, so the text has to be read as well. */
    private static Cause classify(int status, String body) {
        if (status == 429) {
            return Cause.BUSY;
        }
        if (status == 401 || status == 403) {
            return Cause.DENIED;
        }
        // A gateway that has lost its route answers 404 too, and that must not pass for a token that is gone.
        if ((status == 404 && body.contains("ACL "))
                || body.contains("Cannot delete nonexistent tokens")
                || body.contains("cannot find token")) {
            return Cause.MISSING;
        }
        if (status < 500) {
            return Cause.REJECTED;
        }
        if (body.contains("No cluster leader")) {
            return Cause.NO_LEADER;
        }
        if (body.contains("No path to region") || body.contains("failed to get conn")) {
            return Cause.NO_CONNECTION;
        }
        if (Stream.of("ACL token expired", "ACL token not found", "Permission denied")
                .anyMatch(body::contains)) {
            return Cause.DENIED;
        }
        return status >= 502 && status <= 504 ? Cause.NO_ANSWER : Cause.FAILED;
    }

    public static Predicate<Throwable> because(Cause why) {
        return error -> error instanceof NomadException failure && failure.why == why;
    }

    public Cause why() {
        return why;
    }

    /** Null if there was no reply. */
    public @Nullable Integer nomadStatus() {
        return nomadStatus;
    }

    public String nomadMessage() {
        return nomadMessage;
    }

    public boolean mayHaveApplied() {
        return why == Cause.NO_ANSWER || why == Cause.FAILED;
    }

    /** Not applied, and worth sending again later. */
    public boolean isPassing() {
        return why == Cause.NO_CONNECTION || why == Cause.NO_LEADER || why == Cause.BUSY;
    }

    public boolean isOutage() {
        return isOutage(why);
    }

    boolean cameAtOnce() {
        return why == Cause.BUSY || (why == Cause.NO_ANSWER && !nomadMessage.equals(TIMED_OUT));
    }

    public boolean aclsDisabled() {
        return nomadMessage.contains("ACL support disabled");
    }

    private static boolean isOutage(Cause why) {
        return why == Cause.NO_CONNECTION || why == Cause.NO_LEADER || why == Cause.NO_ANSWER;
    }

    @Override
    public String getMessage() {
        return requireNonNullElse(getBody().getDetail(), nomadMessage);
    }
}
