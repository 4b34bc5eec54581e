package dev.nomadacl.testing;

/** A request that has reached a {@link FaultProxy}. The path includes the query. */
public record Request(String method, String path, String body) {

    public boolean createsToken() {
        return (method.equals("POST") || method.equals("PUT")) && path.matches("/v1/acl/token(\\?.*)?");
    }

    public boolean isEventStream() {
        return path.startsWith("/v1/event/stream");
    }
}
