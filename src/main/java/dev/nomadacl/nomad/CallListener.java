package dev.nomadacl.nomad;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpMethod;

/** Hears of each call to Nomad as it ends, on the event loop. The event stream is not a call. */
public interface CallListener {
    /**
     * @param route the path with {@code {id}} in place of any id
     * @param failure null after a success
     */
    void ended(HttpMethod method, String route, NomadException.@Nullable Cause failure, Duration took);
}
