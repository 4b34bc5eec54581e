package dev.nomadacl.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.nomad.NomadSettings;
import dev.nomadacl.nomad.Secret;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

class ThrottleTest {

    private final Throttle throttle = new Throttle(NomadSettings.of(
            URI.create("http://127.0.0.1:1"), new Secret(UUID.randomUUID().toString())));
    private final Queue<Sinks.One<String>> inFlight = new ArrayDeque<>();

    @Test
    void leavesAThirdOfThePoolToPages() {
        IntStream.range(0, 100).forEach(n -> throttle.shared(this::call).subscribe());
        assertThat(inFlight).hasSize(32);

        inFlight.remove().tryEmitValue("done");

        assertThat(inFlight).hasSize(32);
    }

    @Test
    void runsACallAloneAfterEarlierOnesEvenIfNobodyWaitsForThose() {
        throttle.shared(this::call).subscribe().dispose();
        throttle.alone(this::call).subscribe();
        throttle.shared(this::call).subscribe();
        throttle.shared(this::call).subscribe();

        for (int turn = 0; turn < 2; turn++) {
            assertThat(inFlight).hasSize(1);
            inFlight.remove().tryEmitValue("done");
        }

        assertThat(inFlight).hasSize(2);
    }

    private Mono<String> call() {
        Sinks.One<String> reply = Sinks.one();
        inFlight.add(reply);
        return reply.asMono();
    }
}
