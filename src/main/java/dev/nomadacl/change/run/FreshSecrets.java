package dev.nomadacl.change.run;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.nomadacl.change.Limits;
import dev.nomadacl.nomad.IssuedToken;
import dev.nomadacl.nomad.Secret;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The secrets of tokens that were made in the last ten minutes, so that a download need not read each from Nomad. */
@Component
final class FreshSecrets {
    private final Cache<String, Secret> secrets = Caffeine.newBuilder()
            .executor(Runnable::run)
            .expireAfterWrite(Duration.ofMinutes(10))
            .scheduler(com.github.benmanes.caffeine.cache.Scheduler.systemScheduler())
            .maximumSize(2L * Limits.TOKENS_PER_BATCH)
            .build();

    void keep(IssuedToken issued) {
        secrets.put(issued.token().id(), issued.secret());
    }

    @Nullable
    Secret of(String accessor) {
        return secrets.getIfPresent(accessor);
    }
}
