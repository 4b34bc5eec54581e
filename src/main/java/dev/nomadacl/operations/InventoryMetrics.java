package dev.nomadacl.operations;

import dev.nomadacl.change.Guards;
import dev.nomadacl.inventory.Gap;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.inventory.InventorySync;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Token;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Tokens by type and by time to expiry, and the health of the event stream that keeps the count. */
@Component
class InventoryMetrics implements Readings {
    private enum Expiry {
        EXPIRED("expired", Duration.ZERO),
        HOUR("1h", Duration.ofHours(1)),
        DAY("24h", Duration.ofDays(1)),
        WEEK("7d", Duration.ofDays(7)),
        MONTH("30d", Duration.ofDays(30)),
        LATER("later", null),
        NEVER("never", null);

        private static final List<Expiry> ALL = List.of(values());

        private final String label;
        private final @Nullable Duration within;

        Expiry(String label, @Nullable Duration within) {
            this.label = label;
            this.within = within;
        }

        static Expiry of(Token token, Instant now) {
            if (token.expiresAt() == null) {
                return NEVER;
            }
            return ALL.stream()
                    .filter(each -> each.within != null && token.expiredAt(now.plus(each.within)))
                    .findFirst()
                    .orElse(LATER);
        }
    }

    private final Inventory inventory;
    private final InventorySync sync;
    private final Guards guards;
    private final Gauges tokens;
    private final Gauges ownToken;
    private final Gauges up;
    private final Gauges age;
    private final Gauges regions;
    private final Counter gaps;

    InventoryMetrics(Inventory inventory, InventorySync sync, Guards guards, MeterRegistry registry) {
        this.inventory = inventory;
        this.sync = sync;
        this.guards = guards;
        this.tokens = new Gauges(
                registry, "console.tokens", "Tokens by type, and by the shortest span within which they expire");
        this.ownToken = new Gauges(
                registry,
                "console.own.token.remaining.seconds",
                "Time until the console's own token expires, or -1 for never");
        this.up = new Gauges(registry, "console.stream.up", "1 while the inventory follows Nomad's event stream");
        this.age = new Gauges(
                registry, "console.stream.age.seconds", "Time since the inventory was last known to be complete");
        this.regions =
                new Gauges(registry, "console.region.up", "1 for each region whose tokens the inventory follows");
        this.gaps = Counter.builder("console.stream.gaps")
                .description("Breaks in the event stream that have been made good")
                .register(registry);
    }

    @EventListener(Gap.class)
    void countGap() {
        gaps.increment();
    }

    @Override
    public Mono<Void> take() {
        Instant now = Instant.now();
        boolean loaded = isLoaded(inventory);
        up.set(loaded && sync.trouble() == null ? 1 : 0);
        age.set(Duration.between(sync.lastHeard(), now).toSeconds());
        if (loaded) {
            sync.regions()
                    .forEach(region ->
                            regions.set(sync.isStale(region) || sync.trouble() != null ? 0 : 1, "region", region));
            countTokens(now);
            inventory
                    .tokens()
                    .filter(token -> guards.isConsoleToken(token.id()))
                    .findAny()
                    .ifPresent(own -> ownToken.set(
                            own.expiresAt() == null
                                    ? -1
                                    : Math.max(
                                            0,
                                            Duration.between(now, own.expiresAt())
                                                    .toSeconds())));
        }
        return Mono.empty();
    }

    /** There is always the console's own token, so none means that the first load is still to come. */
    static boolean isLoaded(Inventory inventory) {
        return inventory.count(Kind.TOKEN) > 0;
    }

    private void countTokens(Instant now) {
        Map<List<?>, Long> counts = inventory
                .tokens()
                .collect(Collectors.groupingBy(
                        token -> List.of(token.type(), Expiry.of(token, now)), Collectors.counting()));
        for (String type : List.of("client", "management")) {
            for (Expiry expiry : Expiry.ALL) {
                tokens.set(counts.getOrDefault(List.of(type, expiry), 0L), "type", type, "expires", expiry.label);
            }
        }
    }
}
