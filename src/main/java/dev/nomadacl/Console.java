package dev.nomadacl;

import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.nomad.NomadException;
import dev.nomadacl.nomad.NomadSettings;
import dev.nomadacl.operations.ServingSettings;
import dev.nomadacl.store.Postgres;
import dev.nomadacl.text.Uuids;
import dev.nomadacl.web.Requests;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.flywaydb.core.api.exception.FlywayValidateException;
import org.slf4j.LoggerFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.web.server.PortInUseException;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.convert.ConversionException;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.web.util.UriComponentsBuilder;
import reactor.core.publisher.Hooks;

/** One running console. Its methods block, and are for the command line and for tests. */
public final class Console implements AutoCloseable {
    /**
     * {@code retry:} survives an interrupted thread, and {@code WRITE_DELAY=0} is what lets a commit survive kill -9.
     * The console closes the database itself, after its last events.
     */
    private static final String H2_URL =
            "jdbc:h2:file:retry:%s;WRITE_DELAY=0;DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0";

    static {
        // H2 would hash every value that it reads or writes, to share equal ones. Few of ours are equal.
        System.setProperty("h2.objectCache", "false");
        // A call can fail just as it is cancelled, at shutdown for one. That is in the audit log, and needs no stack
        // trace.
        Hooks.onErrorDropped(error -> {
            if (!(error instanceof NomadException)) {
                LoggerFactory.getLogger(Console.class).error("A failure came when nothing was waiting for it", error);
            }
        });
    }

    private final ConfigurableApplicationContext context;

    private Console(ConfigurableApplicationContext context) {
        this.context = context;
    }

    /**
     * Starts listening. Until {@link #awaitReady()} would return, requests get 503.
     *
     * @param overrides settings that win over the environment
     */
    public static Console launch(Map<String, Object> overrides) {
        StandardEnvironment environment = new StandardEnvironment();
        environment.getPropertySources().addFirst(new MapPropertySource("overrides", overrides));
        NomadSettings nomad = checked(() -> NomadSettings.from(environment));
        environment
                .getPropertySources()
                .addLast(new MapPropertySource("serving", checked(() -> ServingSettings.from(environment))));
        Path data = dataFolder(environment);
        SpringApplication application = new SpringApplication(Application.class);
        application.setEnvironment(environment);
        application.setDefaultProperties(defaults(environment, data));
        application.addInitializers(starting -> starting.getBeanFactory().registerSingleton("nomadSettings", nomad));
        try {
            return new Console(application.run());
        } catch (RuntimeException e) {
            throw explained(e);
        }
    }

    /** Waits for Nomad for as long as it takes. */
    public void awaitReady() {
        try {
            bean(Startup.class).ready().join();
        } catch (CompletionException e) {
            close();
            throw explained(requireNonNullElse(e.getCause(), e));
        }
    }

    /** Returns, with the reason, only if this console has lost its place as a replica. It has to be closed then. */
    String awaitSpent() {
        return String.valueOf(bean(Startup.class).spent().join());
    }

    public URI address() {
        Environment settings = context.getEnvironment();
        return UriComponentsBuilder.newInstance()
                .scheme(Requests.servesHttps(settings) ? "https" : "http")
                .host(settings.getRequiredProperty("server.address")
                        .replaceFirst("^(.*:.*)$", "[$1]")
                        .replace("0.0.0.0", "127.0.0.1"))
                .port(settings.getRequiredProperty("local.server.port"))
                .build()
                .toUri();
    }

    public <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    @Override
    public void close() {
        context.close();
    }

    static String databaseIn(Path folder) {
        return H2_URL.formatted(folder.resolve("console"));
    }

    private static Map<String, Object> defaults(Environment environment, Path data) {
        Map<String, Object> defaults =
                new HashMap<>(Postgres.defaultsFor(environment.getProperty("spring.datasource.url", "")));
        defaults.put("console.data-dir", data.toString());
        defaults.put("spring.datasource.url", databaseIn(data));
        return defaults;
    }

    private static <T> T checked(Supplier<T> settings) {
        try {
            return settings.get();
        } catch (IllegalArgumentException | ConversionException e) {
            throw new CannotStart(String.valueOf(e.getMessage()), e);
        }
    }

    static Path dataFolder(StandardEnvironment environment) {
        Path folder = Path.of(environment.getProperty("console.data-dir", "data"))
                .toAbsolutePath()
                .normalize();
        if (folder.toString().contains(";")) {
            throw new CannotStart("Set CONSOLE_DATA_DIR to a folder that has no semicolon in its path.");
        }
        try {
            return folder.getFileSystem().supportedFileAttributeViews().contains("posix")
                    ? Files.createDirectories(
                            folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
                    : Files.createDirectories(folder);
        } catch (IOException e) {
            throw new CannotStart(
                    "Set CONSOLE_DATA_DIR to a folder that the console can write to: " + folder + " is not one.", e);
        }
    }

    private static CannotStart explained(Throwable error) {
        for (Throwable cause = error; cause != null; cause = cause.getCause()) {
            if (cause instanceof CannotStart known) {
                return known;
            }
            if (cause instanceof PortInUseException taken) {
                return new CannotStart("Port " + taken.getPort() + " is in use: set SERVER_PORT to a free one.", error);
            }
            if (cause instanceof FlywayValidateException) {
                return new CannotStart(
                        "This data is from another build of the console: export the audit log with that build, then"
                                + " start this one with an empty CONSOLE_DATA_DIR or database.",
                        error);
            }
            if (cause instanceof SQLException failure && "90020".equals(failure.getSQLState())) {
                return new CannotStart(
                        "Another console is using this data folder: stop it, or set CONSOLE_DATA_DIR to another.",
                        error);
            }
            if (cause instanceof SQLException failure && isAboutConnecting(failure)) {
                return new CannotStart(
                        "Check SPRING_DATASOURCE_URL, _USERNAME and _PASSWORD, and that PostgreSQL is up ("
                                + String.valueOf(failure.getMessage()).replaceAll("\\s+", " ") + ").",
                        error);
            }
            if (cause instanceof DataAccessResourceFailureException
                    && String.valueOf(cause.getMessage()).contains("Redis")) {
                return new CannotStart(
                        "Check SPRING_DATA_REDIS_URL and _PASSWORD, and that the server is up ("
                                + NestedExceptionUtils.getMostSpecificCause(cause)
                                        .getMessage() + ").",
                        error);
            }
        }
        return new CannotStart(
                Uuids.mask("The console cannot start: "
                        + NestedExceptionUtils.getMostSpecificCause(error).getMessage()),
                error);
    }

    /** No connection, a refused sign-in, no such database, or a server that is starting or stopping. */
    private static boolean isAboutConnecting(SQLException failure) {
        return String.valueOf(failure.getSQLState()).matches("(08|28|3D|57P).*");
    }
}
