package dev.nomadacl.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.nomad.NomadSettings;
import dev.nomadacl.nomad.Replies;
import dev.nomadacl.nomad.Secret;
import java.net.URI;
import java.time.Duration;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.test.scheduler.VirtualTimeScheduler;

class ThrottleTest {

    private final Throttle throttle = new Throttle(NomadSettings.of(
            URI.create("http://127.0.0.1:1"), new Secret(UUID.randomUUID().toString())));
    private final Queue<Sinks.One<String>> inFlight = new ConcurrentLinkedQueue<>();

    @Test
    void leavesPartOfThePoolToPages() {
        IntStream.range(0, 100).forEach(n -> throttle.shared(this::call).subscribe());
        assertThat(inFlight).hasSize(39);

        inFlight.remove().tryEmitValue("done");

        assertThat(inFlight).hasSize(39);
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

    @Test
    void narrowsWhenNomadSaysTooManyRequestsAndWidensAgainAsItAnswers() {
        int widest = fill();

        for (int refusals = 0; refusals < 2; refusals++) {
            inFlight.remove().tryEmitError(Replies.failure(429, "Your IP is issuing too many concurrent connections"));
        }

        assertThat(inFlight).as("a refused call's place stays empty").hasSize(widest - 2);
        assertThat(throttle.pausedBy()).isNull();
        assertNarrowedAndRecovers(widest);
    }

    @Test
    void givesWayUntilThatIsOverOrHasLastedTooLong() {
        int widest = fill();

        Disposable way = throttle.giveWay();
        inFlight.remove().tryEmitValue("done");
        way.dispose();
        assertThat(inFlight).hasSize(widest);

        VirtualTimeScheduler time = VirtualTimeScheduler.getOrSet();
        try {
            throttle.giveWay();
            inFlight.remove().tryEmitValue("done");
            assertThat(inFlight).hasSize(widest - 1);
            time.advanceTimeBy(Duration.ofSeconds(1));
            assertThat(inFlight).hasSize(widest);
        } finally {
            VirtualTimeScheduler.reset();
        }
    }

    @Test
    void keepsItsWidthWhenNomadRejectsACall() {
        int widest = fill();

        IntStream.range(0, widest).forEach(n -> inFlight.remove().tryEmitError(Replies.failure(400, "bad name")));

        assertThat(inFlight).hasSize(widest);
    }

    @Test
    void narrowsOnSlowRepliesAndWidensAgainOnQuickOnes() {
        int widest = fill();

        // The throttle reads the real clock, and counts a reply as slow after two seconds.
        Mono.delay(Duration.ofMillis(2_100)).block();
        answer(widest);

        assertThat(inFlight).hasSizeBetween(1, widest / 2);
        assertNarrowedAndRecovers(widest);
    }

    /** Gives how many of far too many calls the throttle lets through at first. */
    private int fill() {
        IntStream.range(0, 20_000)
                .forEach(n -> throttle.shared(this::call).onErrorComplete().subscribe());
        return inFlight.size();
    }

    private void assertNarrowedAndRecovers(int widest) {
        answer(inFlight.size());
        assertThat(inFlight).hasSizeBetween(1, widest - 1);

        answer(10_000);
        assertThat(inFlight).hasSize(widest);
    }

    private void answer(int calls) {
        IntStream.range(0, calls).forEach(n -> inFlight.remove().tryEmitValue("done"));
    }

    private Mono<String> call() {
        Sinks.One<String> reply = Sinks.one();
        inFlight.add(reply);
        return reply.asMono();
    }
}
