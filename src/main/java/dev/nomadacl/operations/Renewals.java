package dev.nomadacl.operations;

import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.audit.Target;
import dev.nomadacl.change.Guards;
import dev.nomadacl.inventory.InventorySync;
import dev.nomadacl.nomad.NomadIdentity;
import dev.nomadacl.nomad.NomadSettings;
import dev.nomadacl.nomad.Secret;
import dev.nomadacl.nomad.Token;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Takes up renewed certificates and a renewed token. Until new files are usable, the old ones stay in use. */
@Component
public final class Renewals implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Renewals.class);

    /** Polled, since files are often replaced through links or mounts, of which a watch hears nothing. */
    private static final Duration LOOK_EVERY = Duration.ofSeconds(2);

    private final NomadSettings settings;
    private final NomadIdentity identity;
    private final Guards guards;
    private final InventorySync sync;
    private final AuditNotes notes;
    private final Disposable.Composite watches = Disposables.composite();

    Renewals(NomadSettings settings, NomadIdentity identity, Guards guards, InventorySync sync, AuditNotes notes) {
        this.settings = settings;
        this.identity = identity;
        this.guards = guards;
        this.sync = sync;
        this.notes = notes;
    }

    public void watchCertificates() {
        watch(() -> Mono.fromRunnable(() -> {
            if (settings.tls().renew()) {
                LOG.info("Using the renewed certificates for Nomad");
                notes.note(Entry.success("console.certificates", Attribution.CONSOLE));
            }
        }));
    }

    /** Call once the first token has been accepted. */
    public void watchToken() {
        watch(() -> Mono.justOrEmpty(settings.consoleToken().offered())
                .flatMap(secret -> identity.validToken(secret)
                        .filter(Token::management)
                        .switchIfEmpty(Mono.error(() -> new IllegalArgumentException(
                                "Check NOMAD_TOKEN_FILE: it does not hold a valid management token.")))
                        .doOnNext(token -> use(secret, token)))
                .then());
    }

    /** The event stream is opened anew, since Nomad would end it when the old token goes. */
    private void use(Secret secret, Token token) {
        guards.consoleUses(token);
        settings.consoleToken().use(secret);
        LOG.info("Using the renewed token in NOMAD_TOKEN_FILE");
        notes.note(Entry.success("console.token", Attribution.CONSOLE).on(Target.of(token, null)));
        sync.reopen();
    }

    private void watch(Supplier<Mono<Void>> look) {
        AtomicReference<String> complaint = new AtomicReference<>("");
        watches.add(Mono.delay(LOOK_EVERY)
                .publishOn(Schedulers.boundedElastic())
                .then(Mono.defer(look))
                .doOnSuccess(fine -> complaint.set(""))
                .doOnError(error -> {
                    String why = String.valueOf(error.getMessage());
                    if (!why.equals(complaint.getAndSet(why))) {
                        LOG.warn("{} What was read before stays in use.", why);
                    }
                })
                .retry()
                .repeat()
                .subscribe());
    }

    @Override
    public void close() {
        watches.dispose();
    }
}
