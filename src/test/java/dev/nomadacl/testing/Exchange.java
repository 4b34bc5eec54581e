package dev.nomadacl.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;

/** One request on a proxied connection, and the steps that faults are made of. */
record Exchange(ProxyConnection connection, HttpMessage message) {

    Request request() {
        String[] words = message.firstLine().split(" ", 3);
        return new Request(words[0], words[1], new String(message.body(), UTF_8));
    }

    Exchange rewritten(UnaryOperator<String> rewrite) {
        return new Exchange(
                connection, message.withBody(rewrite.apply(request().body()).getBytes(UTF_8)));
    }

    void relay() throws IOException {
        if (request().isEventStream()) {
            // Asked to close, Nomad ends either framing by hanging up, so its bytes can pass unparsed.
            connection.stream(message.with("Connection", "close"));
        } else {
            connection.reply(connection.ask(message));
        }
    }

    /** An event stream changes nothing in Nomad and its reply has no end, so there is nothing to do for one. */
    void forward() throws IOException {
        if (!request().isEventStream()) {
            connection.ask(message);
        }
    }

    void answer(int status, String body) throws IOException {
        var head = List.of("HTTP/1.1 " + status + " Injected", "Content-Type: text/plain; charset=utf-8");
        var reply = new HttpMessage(head, body.getBytes(UTF_8));
        connection.reply(status == 429 ? reply.with("Connection", "close") : reply);
    }

    void landLate(Duration delay) throws IOException, InterruptedException {
        connection.markLate();
        hangUp();
        Thread.sleep(delay.toMillis());
        forward();
    }

    void hold() throws IOException {
        connection.awaitHangUp();
    }

    void hangUp() {
        connection.close();
    }

    void reset() throws IOException {
        connection.reset();
    }
}
