package dev.nomadacl.change.run;

import dev.nomadacl.change.Limits;
import dev.nomadacl.nomad.IssuedToken;
import dev.nomadacl.nomad.Secret;
import dev.nomadacl.text.Recent;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The secrets of tokens that were made in the last ten minutes, so that a download need not read each from Nomad. */
@Component
final class FreshSecrets {
    private final Recent<String, Secret> secrets = new Recent<>(Limits.TOKENS_PER_BATCH, Duration.ofMinutes(10));

    void keep(IssuedToken issued) {
        secrets.put(issued.token().id(), issued.secret());
    }

    @Nullable
    Secret of(String accessor) {
        return secrets.get(accessor);
    }
}
