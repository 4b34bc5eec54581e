package dev.nomadacl.nomad;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpMethod;

/**
 * One request to Nomad.
 *
 * @param uri a template whose only variable, if any, is filled with {@code id}
 * @param as null to send no token
 * @param region empty for the one that calls go to by default
 * @param reword is applied to the text of a refusal before anything reports it
 */
record Call(
        HttpMethod method,
        String uri,
        String id,
        @Nullable Secret as,
        @Nullable Object body,
        String region,
        UnaryOperator<String> reword) {

    static Call get(String uri, Secret as) {
        return new Call(HttpMethod.GET, uri, "", as, null, "", UnaryOperator.identity());
    }

    static Call post(String uri, @Nullable Secret as, Object body) {
        return new Call(HttpMethod.POST, uri, "", as, body, "", UnaryOperator.identity());
    }

    static Call delete(String uri, Secret as) {
        return new Call(HttpMethod.DELETE, uri, "", as, null, "", UnaryOperator.identity());
    }

    Call of(String objectId) {
        return new Call(method, uri, objectId, as, body, region, reword);
    }

    Call in(String otherRegion) {
        return new Call(method, uri, id, as, body, otherRegion, reword);
    }

    /** For a call whose refusal may quote a secret. */
    Call rewording(UnaryOperator<String> discreetly) {
        return new Call(method, uri, id, as, body, region, discreetly);
    }

    String route() {
        int query = uri.indexOf('?');
        return query < 0 ? uri : uri.substring(0, query);
    }

    String path() {
        return route().replace("{id}", id);
    }
}
