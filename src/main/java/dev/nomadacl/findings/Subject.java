package dev.nomadacl.findings;

import dev.nomadacl.grants.Pages;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.web.Requests;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One object of a finding, as it is listed.
 *
 * @param page the path of its own page, and {@code mendAt} that of the action which mends it
 */
public record Subject(
        String id,
        String name,
        String detail,
        @Nullable Instant createdAt,
        @Nullable Instant expiresAt,
        String page,
        String mendAt,
        @Nullable Acceptance acceptance) {

    static Subject of(Concern concern, AclObject object, String detail, @Nullable Acceptance acceptance) {
        Token token = object instanceof Token each ? each : null;
        return new Subject(
                object.id(),
                object.name(),
                detail,
                token == null ? null : token.createdAt(),
                token == null ? null : token.expiresAt(),
                Pages.of(object),
                mendAt(concern, object),
                acceptance);
    }

    static String mendAt(Concern concern, AclObject object) {
        return object instanceof Token
                ? Requests.link("/tokens/bulk", "do", concern.remedy(), "accessor", object.id())
                : Pages.of(object) + "/" + concern.remedy();
    }
}
