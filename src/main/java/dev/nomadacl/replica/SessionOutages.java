package dev.nomadacl.replica;

import io.lettuce.core.RedisException;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpStatus;
import org.springframework.session.ReactiveSessionRepository;
import org.springframework.session.Session;
import org.springframework.web.server.ResponseStatusException;
import reactor.core.publisher.Mono;

/** Makes an outage of the session store a 503 that says so. Nobody is signed out by one. */
record SessionOutages<S extends Session>(ReactiveSessionRepository<S> sessions)
        implements ReactiveSessionRepository<S> {
    @Override
    public Mono<S> createSession() {
        return sessions.createSession();
    }

    @Override
    public Mono<Void> save(S session) {
        return explained(sessions.save(session));
    }

    @Override
    public Mono<S> findById(String id) {
        return explained(sessions.findById(id));
    }

    @Override
    public Mono<Void> deleteById(String id) {
        return explained(sessions.deleteById(id));
    }

    private static <T> Mono<T> explained(Mono<T> call) {
        return call.onErrorMap(
                failure -> failure instanceof DataAccessException || failure instanceof RedisException,
                failure -> new ResponseStatusException(
                        HttpStatus.SERVICE_UNAVAILABLE,
                        "The console's session store cannot be reached. The API works without it.",
                        failure));
    }
}
