package dev.nomadacl.testing;

import java.io.IOException;
import java.time.Duration;
import java.util.function.UnaryOperator;

/** What a {@link FaultProxy} does with one request. To forward is to send it on and wait until Nomad has replied. */
public final class Fault {

    interface Step {
        void take(Exchange exchange) throws IOException, InterruptedException;
    }

    private final Step step;

    private Fault(Step step) {
        this.step = step;
    }

    public static Fault pass() {
        return new Fault(Exchange::relay);
    }

    /** Forwards, then closes the connection. */
    public static Fault dropReply() {
        return forwardThen(new Fault(Exchange::hangUp));
    }

    /** Resets the connection without forwarding. */
    public static Fault reset() {
        return new Fault(Exchange::reset);
    }

    public static Fault forwardThenReset() {
        return forwardThen(reset());
    }

    /** Neither forwards nor answers, until the client gives up or the connection is cut. */
    public static Fault hold() {
        return new Fault(Exchange::hold);
    }

    public static Fault forwardThenHold() {
        return forwardThen(hold());
    }

    /** Closes the connection at once, and forwards after the delay. */
    public static Fault landLate(Duration delay) {
        return new Fault(exchange -> exchange.landLate(delay));
    }

    /** Waits, then passes, even if the client has given up by then. */
    public static Fault delay(Duration delay) {
        return new Fault(exchange -> {
            Thread.sleep(delay.toMillis());
            exchange.relay();
        });
    }

    /** Answers without forwarding. As in Nomad, a 429 also ends the connection. */
    public static Fault answer(int status, String body) {
        return new Fault(exchange -> exchange.answer(status, body));
    }

    public static Fault forwardThenAnswer(int status, String body) {
        return forwardThen(answer(status, body));
    }

    /** Passes the request with another body. */
    public static Fault rewrite(UnaryOperator<String> body) {
        return new Fault(exchange -> exchange.rewritten(body).relay());
    }

    private static Fault forwardThen(Fault next) {
        return new Fault(exchange -> {
            exchange.forward();
            next.applyTo(exchange);
        });
    }

    void applyTo(Exchange exchange) throws IOException, InterruptedException {
        step.take(exchange);
    }
}
