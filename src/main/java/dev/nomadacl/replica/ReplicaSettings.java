package dev.nomadacl.replica;

import dev.nomadacl.web.Requests;
import org.springframework.core.env.Environment;

/** How the replicas reach each other. */
final class ReplicaSettings {
    private final Environment settings;
    private final String url;

    ReplicaSettings(Environment settings) {
        this.settings = settings;
        this.url = settings.getProperty("console.replica.url", "").strip().replaceFirst("/$", "");
        if (!url.isEmpty() && !url.matches("https?://([a-zA-Z\\d.\\-]+|\\[[\\p{XDigit}:.]+])(:\\d{1,5})?")) {
            throw new IllegalArgumentException(
                    "set CONSOLE_REPLICA_URL to this replica's own address with no path, such as https://10.0.0.5:8080.");
        }
    }

    /** Secrets cross the hop, so unless an address is given, it is only offered where it stays inside the machine. */
    String address(int port) {
        String host = settings.getRequiredProperty("server.address");
        if (!url.isEmpty() || !host.matches("127\\.[\\d.]+|localhost|::1")) {
            return url;
        }
        return (Requests.servesHttps(settings) ? "https://" : "http://") + host.replace("::1", "[::1]") + ":" + port;
    }

    /** A PEM file, or empty for the authorities that Java trusts. */
    String authority() {
        return settings.getProperty("console.replica.cacert", "");
    }
}
