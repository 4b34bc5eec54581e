package dev.nomadacl.change;

import dev.nomadacl.audit.Actor;
import dev.nomadacl.audit.Attribution;
import dev.nomadacl.nomad.Secret;
import dev.nomadacl.signin.Caller;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/** Whose token a write is sent with, and whom it is put down to. */
public record Sender(Secret secret, Attribution by) {

    /** Routes are guarded too. This is the check that no route can go round. */
    public static Sender of(Caller caller) {
        if (!caller.mayChange()) {
            throw new ResponseStatusException(HttpStatus.FORBIDDEN, "This needs a management token.");
        }
        return new Sender(caller.secret(), Attribution.to(caller));
    }

    public @Nullable String accessor() {
        Actor actor = by.actor();
        return actor == null ? null : actor.accessorId();
    }
}
