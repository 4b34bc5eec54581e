package dev.nomadacl.operations;

import dev.nomadacl.nomad.NomadException;
import dev.nomadacl.nomad.NomadHttp;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.http.HttpMethod;
import org.springframework.stereotype.Component;

/** Counts and times the calls to Nomad. */
@Component
@ConditionalOnBooleanProperty(MetricsEndpoint.ENABLED)
class CallMetrics {
    private static final Duration[] BUCKETS = IntStream.of(5, 25, 100, 500, 2_500, 10_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private final MeterRegistry registry;

    CallMetrics(NomadHttp nomad, MeterRegistry registry) {
        this.registry = registry;
        nomad.onCall(this::record);
    }

    private void record(HttpMethod method, String route, NomadException.@Nullable Cause failure, Duration took) {
        Timer.builder("console.nomad.calls")
                .description("Calls to Nomad, the wait for a connection included")
                .tags("method", method.name(), "route", route)
                .tag("outcome", failure == null ? "success" : failure.name().toLowerCase(Locale.ROOT))
                .serviceLevelObjectives(BUCKETS)
                .register(registry)
                .record(took);
    }
}
