package dev.nomadacl.nomad;

import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpMethod;

/**
 * One request to Nomad.
 *
 * @param uri a template whose only variable, if any, is filled with {@code id}
 * @param as null to send no token
 * @param region empty for the one that calls go to by default
 */
record Call(
        HttpMethod method,
        String uri,
        String id,
        @Nullable Secret as,
        @Nullable Object body,
        String region) {

    static Call get(String uri, Secret as) {
        return new Call(HttpMethod.GET, uri, "", as, null, "");
    }

    static Call post(String uri, @Nullable Secret as, Object body) {
        return new Call(HttpMethod.POST, uri, "", as, body, "");
    }

    static Call delete(String uri, Secret as) {
        return new Call(HttpMethod.DELETE, uri, "", as, null, "");
    }

    Call of(String objectId) {
        return new Call(method, uri, objectId, as, body, region);
    }

    Call in(String otherRegion) {
        return new Call(method, uri, id, as, body, otherRegion);
    }

    String route() {
        int query = uri.indexOf('?');
        return query < 0 ? uri : uri.substring(0, query);
    }

    String path() {
        return route().replace("{id}", id);
    }
}
