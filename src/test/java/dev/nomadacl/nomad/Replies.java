package dev.nomadacl.nomad;

/** The client's reading of a reply, for tests in other packages. */
public final class Replies {
    private Replies() {}

    public static NomadException failure(int status, String body) {
        return NomadException.ofReply(status, body);
    }
}
