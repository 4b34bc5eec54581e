package dev.nomadacl;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.audit.proof.Checkpoints;
import dev.nomadacl.change.Guards;
import dev.nomadacl.change.run.Engine;
import dev.nomadacl.inventory.InventorySync;
import dev.nomadacl.nomad.Cluster;
import dev.nomadacl.nomad.NomadException;
import dev.nomadacl.nomad.NomadIdentity;
import dev.nomadacl.nomad.NomadSettings;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.operations.Announcements;
import dev.nomadacl.operations.Renewals;
import dev.nomadacl.replica.Replicas;
import dev.nomadacl.text.Words;
import dev.nomadacl.web.Requests;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.ReactiveHealthIndicator;
import org.springframework.context.SmartLifecycle;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;
import reactor.util.retry.Retry;

/** Waits for Nomad, loads the inventory and settles unfinished work, and holds requests off until then. */
@Component("startup")
@Order(Ordered.HIGHEST_PRECEDENCE + 1)
final class Startup implements SmartLifecycle, ReactiveHealthIndicator, WebFilter {
    /** After the web server has drained its requests at shutdown, and while Netty's threads are still there. */
    private static final int PHASE = 100;

    private final NomadSettings settings;
    private final NomadIdentity identity;
    private final InventorySync sync;
    private final Guards guards;
    private final Engine engine;
    private final Checkpoints checkpoints;
    private final Renewals renewals;
    private final Replicas replicas;
    private volatile @Nullable CompletableFuture<@Nullable Void> loaded;
    private volatile String waitingFor = "";

    Startup(
            NomadSettings settings,
            NomadIdentity identity,
            InventorySync sync,
            Guards guards,
            Renewals renewals,
            Engine engine,
            Checkpoints checkpoints,
            Replicas replicas) {
        this.settings = settings;
        this.identity = identity;
        this.sync = sync;
        this.guards = guards;
        this.renewals = renewals;
        this.engine = engine;
        this.checkpoints = checkpoints;
        this.replicas = replicas;
    }

    /** Completes when requests are served, by this console or through the active replica. */
    CompletableFuture<@Nullable Void> ready() {
        Mono<Void> overtaken =
                replicas.deposed().flatMap(why -> Mono.error(new CannotStart(why + " Start this one again.")));
        return Mono.firstWithSignal(loading(), replicas.relaying(), overtaken).toFuture();
    }

    /** Gives the reason if the console can do no more: it has lost its turn, or has failed to take it. */
    CompletableFuture<@Nullable String> spent() {
        Mono<String> failed = loading()
                .then(Mono.<String>never())
                .onErrorResume(error -> error instanceof CancellationException
                        ? Mono.never()
                        : Mono.just("This replica could not take over: " + error.getMessage()));
        return Mono.firstWithSignal(replicas.deposed(), failed).toFuture();
    }

    private Mono<Void> loading() {
        return Mono.fromFuture(requireNonNull(loaded), true);
    }

    @Override
    public void start() {
        renewals.watchCertificates();
        loaded = consoleToken()
                .delayUntil(token -> sync.cluster()
                        .retryWhen(whileNomadIsAway())
                        .onErrorMap(NomadException.class, this::explained)
                        .doOnNext(cluster -> checkRegions(cluster, token)))
                .doOnNext(guards::consoleUses)
                .doOnNext(accepted -> renewals.watchToken())
                .then(Mono.defer(() -> replicas.awaitTurn(Announcements::say)))
                .then(Mono.defer(() -> engine.start(sync.start())))
                .doOnSuccess(started -> checkpoints.begin())
                .doOnSuccess(started -> replicas.serving())
                .toFuture();
    }

    private Mono<Token> consoleToken() {
        String setting = settings.consoleToken().setting();
        return identity.validToken(settings.token())
                .retryWhen(whileNomadIsAway())
                .onErrorMap(NomadException.class, this::explained)
                .switchIfEmpty(Mono.error(() -> new CannotStart("Nomad does not accept " + setting
                        + ": set it to the Secret ID of a management token that has not expired.")))
                .filter(Token::management)
                .switchIfEmpty(
                        Mono.error(
                                () -> new CannotStart(
                                        StringUtils.capitalize(setting)
                                                + " is a client token: set it to a management token, from nomad acl token create -type=management -global.")));
    }

    private Retry whileNomadIsAway() {
        return Retry.fixedDelay(Long.MAX_VALUE, Duration.ofSeconds(1))
                .filter(error ->
                        error instanceof NomadException failure && (failure.isPassing() || failure.mayHaveApplied()))
                .doBeforeRetry(attempt -> sayWaiting((NomadException) attempt.failure()));
    }

    private CannotStart explained(NomadException failure) {
        return new CannotStart(
                failure.aclsDisabled()
                        ? "ACLs are switched off in this cluster: set acl { enabled = true } on its servers and run nomad acl bootstrap."
                        : "Check NOMAD_ADDR: " + settings.address() + " answered \"" + failure.nomadMessage() + "\".");
    }

    private void checkRegions(Cluster cluster, Token own) {
        if (cluster.federated() && !own.global()) {
            throw new CannotStart("This cluster has several regions, and "
                    + settings.consoleToken().setting()
                    + " is valid in one only: set it to a token from nomad acl token create -type=management -global.");
        }
        if (cluster.federated() && !cluster.authorityKnown()) {
            throw new CannotStart(
                    "This cluster has several regions, and the client agent at NOMAD_ADDR does not know which is the authoritative one: set CONSOLE_NOMAD_AUTHORITATIVE_REGION to the servers' authoritative_region.");
        }
        String authority = cluster.regions().authoritative();
        if (!cluster.members().contains(authority)) {
            Announcements.say("Waiting for the authoritative region " + Words.quote(authority) + ", which is not among "
                    + String.join(", ", cluster.members()));
        }
    }

    private void sayWaiting(NomadException failure) {
        if (!waitingFor.equals(failure.nomadMessage())) {
            waitingFor = failure.nomadMessage();
            Announcements.say("Waiting for Nomad at " + settings.address() + " (" + waitingFor + ")");
        }
    }

    private boolean isLoaded() {
        CompletableFuture<@Nullable Void> started = loaded;
        return started != null && started.isDone() && !started.isCompletedExceptionally();
    }

    @Override
    public Mono<Health> health() {
        return Mono.just((replicas.isReady(isLoaded()) ? Health.up() : Health.outOfService()).build());
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        if (Requests.isStatic(exchange)) {
            return chain.filter(exchange);
        }
        return replicas.route(exchange, Mono.defer(() -> isLoaded() ? chain.filter(exchange) : notYet()));
    }

    private static Mono<Void> notYet() {
        return Mono.error(
                new ResponseStatusException(
                        HttpStatus.SERVICE_UNAVAILABLE,
                        "The console is starting: it waits until it can read from Nomad, and for any replica before it. Try again shortly."));
    }

    @Override
    public void stop(Runnable stopped) {
        requireNonNull(loaded).cancel(true);
        engine.stop()
                .doOnSuccess(finished -> replicas.drained())
                .takeUntilOther(replicas.deposed())
                .doFinally(signal -> {
                    sync.stop();
                    loaded = null;
                    stopped.run();
                })
                .subscribe();
    }

    @Override
    public void stop() {
        stop(() -> {});
    }

    @Override
    public boolean isRunning() {
        return loaded != null;
    }

    @Override
    public int getPhase() {
        return PHASE;
    }
}
