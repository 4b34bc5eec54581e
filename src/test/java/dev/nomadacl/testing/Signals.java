package dev.nomadacl.testing;

/** The signals that Java cannot send, for a process that a test started. */
public final class Signals {
    private Signals() {}

    public static void send(Process process, String signal) {
        LocalServer.succeed(new ProcessBuilder("bash", "-c", "kill -" + signal + " " + process.pid()));
    }
}
