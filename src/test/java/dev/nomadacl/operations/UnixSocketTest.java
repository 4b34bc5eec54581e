package dev.nomadacl.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.Nginx;
import dev.nomadacl.testing.Rig;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnixSocketTest {
    @Test
    void theConsoleReachesNomadThroughASocketFile(@TempDir Path folder) throws IOException {
        Path socket = folder.resolve("api.sock");
        try (Rig rig = Rig.standard();
                Nginx relay = new Nginx(
                        folder,
                        "listen unix:%s; location / { proxy_pass %s; proxy_http_version 1.1; proxy_buffering off; }"
                                .formatted(socket, rig.nomad().address()))) {
            rig.with("NOMAD_ADDR", "unix://" + socket).start();

            assertThat(rig.api().create(Map.of("name", "local", "policies", "readonly", "ttl", "1h")))
                    .hasSize(1);
            assertThat(relay.requests()).contains("200 /v1/acl/token");
        }
    }
}
