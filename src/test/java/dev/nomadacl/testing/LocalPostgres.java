package dev.nomadacl.testing;

import dev.nomadacl.text.Ids;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** A real PostgreSQL on loopback, with a password and its default durability. The console's user is no superuser. */
public final class LocalPostgres implements AutoCloseable {
    private static final boolean ROOT = System.getProperty("user.name").equals("root");
    private static @Nullable LocalPostgres shared;

    private final LocalServer server = new LocalServer("postgres", "QUIT");
    private final String password = Ids.next();

    public LocalPostgres() {
        try {
            Files.writeString(server.folder.resolve("password"), password);
            if (ROOT) {
                LocalServer.succeed(new ProcessBuilder("chown", "-R", "nobody", server.folder.toString()));
            }
            LocalServer.succeed(program(
                    "initdb",
                    "--pgdata=data",
                    "--username=postgres",
                    "--pwfile=password",
                    "--auth=scram-sha-256",
                    "--encoding=UTF8",
                    "--no-locale",
                    "--no-sync"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        start();
        admin("postgres").execute("create user console password '" + password + "'");
    }

    /** Whether this run of the tests is the one on PostgreSQL: {@code -Dtest.database=postgresql}. */
    public static boolean isDefault() {
        return "postgresql".equals(System.getProperty("test.database"));
    }

    /** One for all tests that leave it running. */
    public static synchronized LocalPostgres shared() {
        if (shared == null) {
            shared = new LocalPostgres();
        }
        return shared;
    }

    /** Gives the console's settings for it. */
    public Map<String, String> newDatabase() {
        String name = "console_" + Ids.next();
        admin("postgres").execute("create database " + name + " owner console");
        return Map.of(
                "spring.datasource.url",
                url(name),
                "spring.datasource.username",
                "console",
                "spring.datasource.password",
                password);
    }

    /** The superuser, in the rig's database. */
    public JdbcTemplate adminOf(Rig rig) {
        return admin(rig.settings().get("spring.datasource.url").toString().replaceAll(".*/|\\?.*", ""));
    }

    public int port() {
        return server.port;
    }

    public void start() {
        server.start(
                program("postgres", "-D", "data", "-h", "127.0.0.1", "-p", String.valueOf(server.port), "-k", ""),
                "ready to accept connections");
    }

    /** The next start has to recover from the write-ahead log. */
    public void crash() {
        server.crash();
    }

    private JdbcTemplate admin(String database) {
        return new JdbcTemplate(new DriverManagerDataSource(url(database), "postgres", password));
    }

    private String url(String database) {
        return "jdbc:postgresql://127.0.0.1:" + server.port + "/" + database;
    }

    /** PostgreSQL refuses to run as root. */
    private ProcessBuilder program(String name, String... arguments) {
        List<String> command = new ArrayList<>(
                ROOT ? List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups") : List.of());
        command.add(server.binary.resolveSibling(name).toString());
        command.addAll(List.of(arguments));
        ProcessBuilder program = new ProcessBuilder(command).directory(server.folder.toFile());
        program.environment().keySet().removeIf(variable -> variable.startsWith("PG"));
        program.environment().put("LC_ALL", "C");
        return program;
    }

    @Override
    public void close() {
        server.close();
    }
}
