package dev.nomadacl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.nomadacl.nomad.NomadException;
import dev.nomadacl.nomad.NomadIdentity;
import dev.nomadacl.nomad.Secret;
import dev.nomadacl.sandbox.DemoCluster;
import dev.nomadacl.sandbox.LocalNomad;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.boot.SpringApplication;
import org.springframework.util.FileSystemUtils;

/** The console on a throwaway Nomad. It ignores every setting that could point at a real cluster or database. */
final class Demo {
    private static final List<String> IGNORED = List.of(
            "NOMAD_TOKEN_FILE",
            "NOMAD_REGION",
            "NOMAD_HTTP_AUTH",
            "NOMAD_CACERT",
            "NOMAD_CAPATH",
            "NOMAD_CLIENT_CERT",
            "NOMAD_CLIENT_KEY",
            "NOMAD_TLS_SERVER_NAME",
            "NOMAD_SKIP_VERIFY");
    private static final String LONG_LIFETIMES = "acl { token_max_expiration_ttl = \"2160h\" }";

    private Demo() {}

    static void run() {
        LocalNomad nomad = startNomad();
        try {
            DemoCluster cluster = DemoCluster.fill(nomad);
            Console console = Console.launch(settings(nomad, cluster.consoleSecret(), privateFolder()));
            console.awaitReady();
            System.out.println(
                    "\nNomad ACL Console is ready at " + console.address() + ", on a demo Nomad at " + nomad.address());
            System.out.println("Press Enter for another sign-in link. Ctrl-C stops both and removes their data.");
            BufferedReader keyboard = new BufferedReader(new InputStreamReader(System.in, UTF_8));
            do {
                Secret oneTime = requireNonNull(console.bean(NomadIdentity.class)
                        .oneTimeToken(cluster.operatorSecret())
                        .block());
                System.out.println(
                        "\nSign in once, within ten minutes:\n" + console.address() + "/login#ott=" + oneTime.reveal());
            } while (keyboard.readLine() != null);
        } catch (IOException | NomadException e) {
            throw new CannotStart("The demo has stopped: " + e.getMessage(), e);
        }
    }

    private static LocalNomad startNomad() {
        try {
            Path binary = LocalNomad.binary();
            System.out.println("Starting a demo Nomad on loopback");
            try {
                return LocalNomad.start(binary, LONG_LIFETIMES);
            } catch (IllegalStateException before14) {
                return LocalNomad.start(binary);
            }
        } catch (IllegalStateException e) {
            throw new CannotStart(String.valueOf(e.getMessage()), e);
        }
    }

    private static Path privateFolder() throws IOException {
        Path folder = Files.createTempDirectory("nomad-acl-console-demo-");
        // Spring runs these after the console has closed its database.
        SpringApplication.getShutdownHandlers().add(() -> FileSystemUtils.deleteRecursively(folder.toFile()));
        return folder;
    }

    private static Map<String, Object> settings(LocalNomad nomad, Secret token, Path folder) {
        Map<String, Object> settings = new HashMap<>();
        IGNORED.forEach(name -> settings.put(name, ""));
        settings.put("NOMAD_ADDR", nomad.address().toString());
        settings.put("NOMAD_TOKEN", token.reveal());
        settings.put("console.data-dir", folder.toString());
        settings.put("console.audit.key-file", "");
        settings.put("console.audit.checkpoint-dir", "");
        settings.put("spring.datasource.url", Console.databaseIn(folder));
        settings.put("spring.datasource.username", "");
        settings.put("spring.datasource.password", "");
        settings.put("spring.data.redis.url", "");
        // Checkpoints would scroll the sign-in link away, and this log is thrown away.
        settings.put("logging.level.dev.nomadacl.audit.proof", "warn");
        return settings;
    }
}
