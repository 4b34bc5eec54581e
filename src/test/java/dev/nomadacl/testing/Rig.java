package dev.nomadacl.testing;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.Console;
import dev.nomadacl.sandbox.LocalNomad;
import dev.nomadacl.text.Ids;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringApplication;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;

/**
 * A real Nomad, a fault proxy in front of it, and a console in this JVM behind that. The cluster has the policies
 * {@code readonly}, {@code deploy} and {@code console-auditor}. The console, the operator and the test each have their
 * own management token.
 */
public final class Rig implements AutoCloseable {
    private static @Nullable Rig shared;

    private final LocalNomad nomad;
    private NomadAdmin admin;
    private final FaultProxy proxy;
    private final JsonNode consoleToken;
    private final JsonNode operator;
    private final Map<String, Object> settings = new HashMap<>();
    private final Path data;
    private @Nullable Console console;

    /** Takes over the server, and does not start the console yet. */
    public Rig(LocalNomad nomad) {
        this.nomad = nomad;
        this.admin = new NomadAdmin(nomad);
        this.proxy = new FaultProxy(nomad.address());
        admin.createPolicy("readonly", "namespace \"*\" { policy = \"read\" }");
        admin.createPolicy("deploy", "namespace \"default\" { policy = \"write\" }");
        admin.createPolicy("console-auditor", "");
        this.consoleToken = manager("console");
        this.operator = manager("operator");
        try {
            this.data = Files.createTempDirectory("console-test-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        settings.put("NOMAD_ADDR", proxy.address().toString());
        settings.put("NOMAD_TOKEN", consoleToken.path("SecretID").asString());
        settings.put("console.data-dir", data.toString());
        settings.put("server.port", "0");
        if (LocalPostgres.isDefault()) {
            storingIn(LocalPostgres.shared());
        }
    }

    /** One for all tests that inject no faults and look only at tokens of their own. It is never closed by a test. */
    public static synchronized Rig shared() {
        if (shared == null) {
            Rig rig = standard().start();
            SpringApplication.getShutdownHandlers().add(() -> FileSystemUtils.deleteRecursively(rig.data.toFile()));
            shared = rig;
        }
        return shared;
    }

    public static Rig standard() {
        return new Rig(Nomads.standard());
    }

    public static Rig on(String version) {
        return new Rig(Nomads.of(version));
    }

    /** A name that no other test uses. */
    public static String unique(String stem) {
        return stem + "-" + Ids.next();
    }

    public Rig with(String setting, Object value) {
        settings.put(setting, value);
        return this;
    }

    /** Makes Nomad demand client certificates, and points the console straight at it, past the fault proxy. */
    public Rig overMutualTls(Pki pki) {
        admin = pki.protect(nomad);
        settings.putAll(pki.clientSettings());
        return with("NOMAD_ADDR", Pki.addressOf(nomad).toString()).with("NOMAD_TLS_SERVER_NAME", "server.global.nomad");
    }

    /** In a new database of that server. */
    public Rig storingIn(LocalPostgres server) {
        settings.putAll(server.newDatabase());
        return this;
    }

    public Rig start() {
        Console started = Console.launch(settings);
        console = started;
        started.awaitReady();
        return this;
    }

    public void stop() {
        if (console != null) {
            console.close();
            console = null;
        }
    }

    public Console console() {
        return requireNonNull(console, "The console is not running");
    }

    public Map<String, Object> settings() {
        return settings;
    }

    /** The console's database, past the console. The built-in one opens only while the console is stopped. */
    public JdbcTemplate database() {
        return new JdbcTemplate(new DriverManagerDataSource(
                settings.getOrDefault("spring.datasource.url", "jdbc:h2:" + data.resolve("console"))
                        .toString(),
                settings.getOrDefault("spring.datasource.username", "").toString(),
                settings.getOrDefault("spring.datasource.password", "").toString()));
    }

    /** As the operator. */
    public Api api() {
        return new Api(() -> console().address(), operatorSecret());
    }

    public JsonNode manager(String name) {
        return admin.createToken(Map.of("Name", name, "Type", "management", "Global", true));
    }

    public JsonNode client(String name, String... policies) {
        return admin.createToken(Map.of("Name", name, "Type", "client", "Policies", List.of(policies)));
    }

    /** The accessors that Nomad holds for tokens whose names start so. */
    public List<String> inNomad(String namePrefix) {
        return admin.tokens().stream()
                .filter(token -> token.path("Name").asString().startsWith(namePrefix))
                .map(token -> token.path("AccessorID").asString())
                .toList();
    }

    public String operatorSecret() {
        return operator.path("SecretID").asString();
    }

    public String operatorAccessor() {
        return operator.path("AccessorID").asString();
    }

    public String consoleAccessor() {
        return consoleToken.path("AccessorID").asString();
    }

    public LocalNomad nomad() {
        return nomad;
    }

    /** Straight to Nomad, past the proxy. */
    public NomadAdmin admin() {
        return admin;
    }

    public FaultProxy proxy() {
        return proxy;
    }

    public Path data() {
        return data;
    }

    @Override
    public void close() {
        proxy.passAll();
        stop();
        proxy.close();
        nomad.close();
        FileSystemUtils.deleteRecursively(data.toFile());
    }
}
