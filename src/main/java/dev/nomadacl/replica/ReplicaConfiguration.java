package dev.nomadacl.replica;

import dev.nomadacl.audit.proof.Checkpoints;
import dev.nomadacl.audit.proof.SigningKey;
import dev.nomadacl.nomad.NomadHttp;
import dev.nomadacl.nomad.NomadSettings;
import dev.nomadacl.store.WriterLock;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.springframework.boot.web.server.context.WebServerInitializedEvent;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.event.EventListener;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.core.env.Environment;
import org.springframework.http.server.reactive.HttpHandlerDecoratorFactory;
import reactor.core.publisher.Sinks;

@Configuration(proxyBeanMethods = false)
class ReplicaConfiguration {
    private final Sinks.One<Integer> port = Sinks.one();

    @Bean
    Replicas replicas(
            Optional<WriterLock> shared,
            Environment environment,
            NomadSettings nomad,
            NomadHttp http,
            Checkpoints checkpoints,
            SigningKey key)
            throws IOException {
        if (shared.isEmpty()) {
            return new Replicas() {};
        }
        WriterLock lock = shared.get();
        http.writeOnlyWhile(lock::isLeased);
        ReplicaSettings settings = new ReplicaSettings(environment);
        Relay relay = new Relay(settings);
        Path data = Path.of(environment.getRequiredProperty("console.data-dir"));
        return new SharedDatabase(
                lock,
                new Turn(lock, settings, nomad.timeout(), data),
                relay,
                port.asMono(),
                checkpoints,
                key.fingerprint());
    }

    /** The first decorator is the innermost, so what a standby saw has the last word. */
    @Bean
    @Order(Ordered.HIGHEST_PRECEDENCE)
    HttpHandlerDecoratorFactory relayedRequests(Replicas replicas) {
        return next -> replicas instanceof SharedDatabase shared
                ? (request, response) -> shared.receive(request, response, next)
                : next;
    }

    /** A port of its own for the probes has a namespace. */
    @EventListener
    void on(WebServerInitializedEvent event) {
        if (event.getApplicationContext().getServerNamespace() == null) {
            port.tryEmitValue(event.getWebServer().getPort());
        }
    }
}
