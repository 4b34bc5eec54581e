package dev.nomadacl.operations;

import dev.nomadacl.nomad.PemIdentity;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.springframework.core.env.PropertyResolver;

/** Spells out, in Spring Boot's terms, the console's short settings for HTTPS, logs and metrics. */
public final class ServingSettings {
    private static final String BUNDLE = "spring.ssl.bundle.pem.console.";

    private ServingSettings() {}

    /** @throws IllegalArgumentException with a sentence that says what to set */
    public static Map<String, Object> from(PropertyResolver given) {
        Map<String, Object> settings = new HashMap<>();
        settings.putAll(https(given.getProperty("console.tls.cert", ""), given.getProperty("console.tls.key", "")));
        settings.putAll(logs(given.getProperty("console.log-format", "")));
        settings.put(
                MetricsEndpoint.ENABLED,
                !given.getProperty("console.metrics.token", "").isBlank());
        return settings;
    }

    private static Map<String, Object> https(String certificate, String key) {
        if (certificate.isEmpty() && key.isEmpty()) {
            return Map.of();
        }
        PemIdentity.read("CONSOLE_TLS_CERT", certificate, "CONSOLE_TLS_KEY", key);
        return Map.of(
                "server.ssl.bundle",
                "console",
                BUNDLE + "keystore.certificate",
                "file:" + certificate,
                BUNDLE + "keystore.private-key",
                "file:" + key,
                BUNDLE + "reload-on-update",
                true,
                "spring.ssl.bundle.watch.file.quiet-period",
                "2s");
    }

    private static Map<String, Object> logs(String format) {
        return switch (format.toLowerCase(Locale.ROOT)) {
            case "", "text" -> Map.of();
            case "json" -> Map.of("logging.structured.format.console", "ecs");
            default -> throw new IllegalArgumentException("Set CONSOLE_LOG_FORMAT to text or json.");
        };
    }
}
