package dev.nomadacl.inventory;

import dev.nomadacl.nomad.Cluster;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.NomadException;
import dev.nomadacl.nomad.NomadReads;
import dev.nomadacl.nomad.Regions;
import dev.nomadacl.nomad.Token;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Keeps the inventory live, with one {@link Feed} for each region. */
@Component
public final class InventorySync {
    private static final Duration LOOK_FOR_REGIONS_EVERY = Duration.ofSeconds(10);

    private final NomadReads nomad;
    private final Inventory inventory;
    private final ApplicationEventPublisher events;
    private final Set<String> retired;
    private final Map<String, Feed> feeds = new ConcurrentSkipListMap<>();
    private final Disposable.Swap discovery = Disposables.swap();
    private final Instant made = Instant.now();
    private volatile boolean started;

    InventorySync(
            NomadReads nomad,
            Inventory inventory,
            ApplicationEventPublisher events,
            @Value("${console.nomad.retired-regions:}") Set<String> retired) {
        this.retired = retired;
        this.nomad = nomad;
        this.inventory = inventory;
        this.events = events;
    }

    /**
     * Call once the {@link #cluster} is known. Completes when the usual and the authoritative region are loaded, and
     * each other one is loaded or has failed to answer.
     */
    public Mono<Void> start() {
        started = true;
        Regions regions = inventory.regions();
        inventory.cluster().members().forEach(this::follow);
        discovery.update(Mono.delay(LOOK_FOR_REGIONS_EVERY)
                .filter(tick -> trouble() == null)
                .flatMap(tick -> cluster())
                .retry()
                .repeat()
                .subscribe());
        return Mono.when(
                        follow(regions.usual()).loaded(),
                        follow(regions.authoritative()).loaded())
                .then(Flux.fromIterable(feeds.values()).flatMap(Feed::tried).then());
    }

    /** Opens each stream anew. */
    public void reopen() {
        feeds.values().forEach(Feed::open);
    }

    public void stop() {
        started = false;
        discovery.dispose();
        feeds.values().forEach(Feed::close);
        if (!feeds.isEmpty()) {
            events.publishEvent(new Blindness(null));
        }
    }

    /** Why the usual region is not being followed, or null if it is. */
    public @Nullable String trouble() {
        return usualFeed().map(Feed::trouble).orElse(null);
    }

    public Instant lastHeard() {
        return usualFeed().map(Feed::lastHeard).orElse(made);
    }

    /** Every region that the servers list or that has tokens on record, by name. */
    public List<String> regions() {
        return List.copyOf(feeds.keySet());
    }

    /** The usual region is never among them: without it there is no Nomad at all. */
    public List<StaleRegion> staleRegions() {
        return feeds.entrySet().stream()
                .filter(each -> !isUsual(each.getKey()))
                .map(each -> each.getValue().staleness())
                .filter(Objects::nonNull)
                .toList();
    }

    public boolean isStale(String region) {
        Feed feed = feeds.get(region);
        return !isUsual(region) && (feed == null ? !isRetired(region) : !feed.isLive());
    }

    /** Only the operator can say so: servers also forget a region that is merely cut off. It has no tokens. */
    public boolean isRetired(String region) {
        return retired.contains(region) && !feeds.containsKey(region);
    }

    /**
     * Shows a token as it is on record, if its region has not answered since the start.
     *
     * @return false if the region has been listed or is retired, so that a token which it lacks is gone
     */
    public boolean recall(Token token) {
        String region = inventory.keeperOf(token);
        if (isRetired(region)) {
            return false;
        }
        follow(region);
        return inventory.tokenShelf(region).recall(token);
    }

    /**
     * Completes when the inventory shows every change of this kind that Nomad had made when it was called, except in
     * regions that are stale by then.
     */
    public Mono<Void> catchUp(Kind kind) {
        return Flux.defer(() -> Flux.fromIterable(
                        kind == Kind.TOKEN
                                ? feeds.keySet()
                                : Set.of(inventory.regions().authoritative())))
                .filter(region -> !isStale(region) && inventory.cluster().has(kind))
                .flatMap(region -> catchUp(kind, region).onErrorResume(NomadException.class, failure -> {
                    if (isUsual(region)) {
                        return Mono.error(failure);
                    }
                    follow(region).breakOff(failure);
                    return Mono.empty();
                }))
                .then();
    }

    /** As {@link #catchUp(Kind)} for one region, and fails if that does not answer. */
    public Mono<Void> catchUp(Kind kind, String region) {
        return Mono.defer(
                () -> isRetired(region) ? Mono.empty() : follow(region).catchUp(kind));
    }

    /** The cluster as it is now: a server may have been replaced by an older one, or a region may have joined. */
    public Mono<Cluster> cluster() {
        return nomad.cluster().doOnNext(cluster -> {
            inventory.describe(cluster);
            if (started) {
                cluster.members().forEach(this::follow);
            }
        });
    }

    private Feed follow(String region) {
        Feed known = feeds.get(region);
        return known == null ? begin(region) : known;
    }

    private synchronized Feed begin(String region) {
        Feed feed = feeds.get(region);
        if (feed == null) {
            Regions regions = inventory.regions();
            Mono<List<Kind>> kinds = region.equals(regions.authoritative())
                    ? Mono.defer(this::cluster).map(Cluster::kinds)
                    : Mono.just(List.of(Kind.TOKEN));
            feed = new Feed(region, kinds, nomad.in(region), inventory, events::publishEvent, this::publishBlindness);
            feeds.put(region, feed);
            feed.open();
        }
        return feed;
    }

    private synchronized void publishBlindness() {
        events.publishEvent(new Blindness(feeds.values().stream()
                .filter(Feed::hasOpenGap)
                .map(Feed::lastHeard)
                .min(Comparator.naturalOrder())
                .orElse(null)));
    }

    private boolean isUsual(String region) {
        return region.equals(inventory.regions().usual());
    }

    private Optional<Feed> usualFeed() {
        return feeds.isEmpty()
                ? Optional.empty()
                : Optional.ofNullable(feeds.get(inventory.regions().usual()));
    }
}
