package dev.nomadacl.nomad;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.MutablePropertySources;
import org.springframework.core.env.PropertyResolver;
import org.springframework.core.env.PropertySourcesPropertyResolver;

/** How to reach Nomad: the variables of its CLI, and the console's own limits. */
public record NomadSettings(
        URI address,
        ConsoleToken consoleToken,
        @Nullable String region,
        @Nullable String authoritativeRegion,
        @Nullable String httpAuth,
        NomadTls tls,
        int maxConnections,
        Duration timeout) {

    /** The event stream, the watch on it and people's pages need connections while a batch runs. */
    private static final int FEWEST_CONNECTIONS = 6;

    /** The defaults, whatever the environment says. */
    public static NomadSettings of(URI address, Secret token) {
        MutablePropertySources only = new MutablePropertySources();
        only.addFirst(new MapPropertySource(
                "given", Map.of("NOMAD_ADDR", address.toString(), "NOMAD_TOKEN", token.reveal())));
        return from(new PropertySourcesPropertyResolver(only));
    }

    /** @throws IllegalArgumentException with a sentence that says what to set */
    public static NomadSettings from(PropertyResolver settings) {
        UnaryOperator<@Nullable String> read = name -> {
            String value = settings.getProperty(name, "").strip();
            return value.isEmpty() ? null : value;
        };
        ConsoleToken token = ConsoleToken.from(read.apply("NOMAD_TOKEN"), read.apply("NOMAD_TOKEN_FILE"));
        int connections = settings.getProperty("console.nomad.max-connections", Integer.class, 48);
        if (connections < FEWEST_CONNECTIONS) {
            throw new IllegalArgumentException(
                    "Set CONSOLE_NOMAD_MAX_CONNECTIONS to " + FEWEST_CONNECTIONS + " or more.");
        }
        return new NomadSettings(
                address(requireNonNullElse(read.apply("NOMAD_ADDR"), "http://127.0.0.1:4646")),
                token,
                read.apply("NOMAD_REGION"),
                read.apply("console.nomad.authoritative-region"),
                read.apply("NOMAD_HTTP_AUTH"),
                new NomadTls(read),
                connections,
                DurationStyle.detectAndParse(settings.getProperty("console.nomad.timeout", "10s")));
    }

    /** Ask at each use, since it may be renewed. */
    public Secret token() {
        return consoleToken.current();
    }

    /** The socket file of a {@code unix://} address, or null. */
    @Nullable
    String socket() {
        return "unix".equals(address.getScheme()) ? address.getPath() : null;
    }

    private static URI address(String typed) {
        if (!typed.matches("https?://[\\w.\\-\\[\\]:]+(/[\\w./\\-]*)?|unix:///[\\w./@+\\-]+")) {
            throw new IllegalArgumentException("Set NOMAD_ADDR to a URL such as https://nomad.example.com:4646.");
        }
        return URI.create(typed.replaceAll("/+$", ""));
    }

    @Override
    public String toString() {
        return address.toString();
    }
}
