package dev.nomadacl.store;

import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/** The database could not do what was asked. */
public final class StoreException extends ResponseStatusException {
    private static final long serialVersionUID = 1L;

    StoreException(Throwable cause) {
        super(
                HttpStatus.SERVICE_UNAVAILABLE,
                "The console's database is failing. The process log has the cause.",
                cause);
    }
}
