package dev.nomadacl.sandbox;

import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * A real, server-only Nomad on loopback, in a private temporary folder. Every method blocks until it is done. A server
 * that is still open when the JVM exits is closed then.
 */
public final class LocalNomad implements AutoCloseable {

    private static final int ATTEMPTS = 5;

    private final Agent agent;
    private final AgentApi api;

    private LocalNomad(Path binary, AgentConfig config, String extraHcl, String secret) {
        agent = new Agent(binary, config.hcl(), extraHcl);
        api = new AgentApi(config.ports(), secret);
        Runtime.getRuntime().addShutdownHook(new Thread(agent::delete, "nomad-sandbox-cleanup"));
    }

    /** The binary that {@code NOMAD_BIN} names, or else {@code nomad} on {@code PATH}. */
    public static Path binary() {
        return NomadBinary.find(System.getenv());
    }

    public static LocalNomad start(Path binary) {
        return start(binary, "");
    }

    /** Nomad merges {@code extraHcl} over the sandbox's own settings. */
    public static LocalNomad start(Path binary, String extraHcl) {
        return startAll(List.of(binary), extraHcl, true).get(0);
    }

    public static LocalNomad startWithoutAcls(Path binary) {
        return startAll(List.of(binary), "", false).get(0);
    }

    public static List<LocalNomad> cluster(Path binary, int servers) {
        return cluster(Collections.nCopies(servers, binary));
    }

    /** One region with a server for each binary, in that order. The caller closes each. */
    public static List<LocalNomad> cluster(List<Path> binaries) {
        return startAll(binaries, "", true);
    }

    /** A server of another region, which copies its ACLs from this one. The caller closes it. */
    public LocalNomad federate(Path binary, String region) {
        String hcl = """
                region = "%s"
                acl { replication_token = "%s" }
                server {
                  authoritative_region = "global"
                  server_join { retry_join = ["%s:%s"], retry_interval = "1s" }
                }
                """.formatted(region, api.secret(), Ports.HOST, api.ports().serf());
        return despiteTakenPorts(() -> {
            List<Ports> ports = Ports.free(1);
            LocalNomad server = new LocalNomad(binary, new AgentConfig(ports.get(0), ports, true), hcl, api.secret());
            try {
                server.agent.launch();
                server.agent.await(server.api::knowsSecret);
                return server;
            } catch (RuntimeException e) {
                server.close();
                throw e;
            }
        });
    }

    private static List<LocalNomad> startAll(List<Path> binaries, String extraHcl, boolean acls) {
        return despiteTakenPorts(() -> startOnFreePorts(binaries, extraHcl, acls));
    }

    /** Another program may take a port between our finding it free and Nomad's binding it. */
    private static <T> T despiteTakenPorts(Supplier<T> start) {
        for (int attempt = 1; ; attempt++) {
            try {
                return start.get();
            } catch (IllegalStateException e) {
                if (attempt == ATTEMPTS || !String.valueOf(e.getMessage()).contains("address already in use")) {
                    throw e;
                }
            }
        }
    }

    private static List<LocalNomad> startOnFreePorts(List<Path> binaries, String extraHcl, boolean acls) {
        List<Ports> ports = Ports.free(binaries.size());
        String secret = UUID.randomUUID().toString();
        List<LocalNomad> servers = new ArrayList<>();
        try {
            for (int i = 0; i < binaries.size(); i++) {
                var config = new AgentConfig(ports.get(i), ports, acls);
                servers.add(new LocalNomad(binaries.get(i), config, extraHcl, secret));
            }
            bringUp(servers, acls);
            return List.copyOf(servers);
        } catch (RuntimeException e) {
            servers.forEach(LocalNomad::close);
            throw e;
        }
    }

    private static void bringUp(List<LocalNomad> servers, boolean acls) {
        servers.forEach(server -> server.agent.launch());
        if (acls) {
            LocalNomad first = servers.get(0);
            first.agent.await(first.api::bootstrap);
            servers.forEach(server -> server.agent.await(server.api::knowsSecret));
        }
        servers.forEach(server -> server.agent.await(server.api::isServing));
    }

    public URI address() {
        return api.address();
    }

    /** The secret of a global management token. With ACLs off it is a UUID that means nothing to Nomad. */
    public String bootstrapSecret() {
        return api.secret();
    }

    public boolean isLeader() {
        return agent.isRunning() && api.isLeader();
    }

    /** Sends SIGTERM. The data stays, for {@link #restart()}. */
    public void stop() {
        agent.stop();
    }

    /** Sends SIGKILL. The data stays, for {@link #restart()}. */
    public void kill() {
        agent.kill();
    }

    /** Starts again with the same ports and data, and waits for a leader, so a cluster must then have its quorum. */
    public void restart() {
        agent.stop();
        agent.launch();
        agent.await(api::isServing);
    }

    /** Starts again with other extra settings. They may lock plain HTTP out, so it is the caller who waits for a leader. */
    public void restartWith(String extraHcl) {
        agent.stop();
        agent.configure(extraHcl);
        agent.launch();
    }

    /** Ends the server and deletes its folder. Closing twice is harmless. */
    @Override
    public void close() {
        agent.delete();
    }
}
