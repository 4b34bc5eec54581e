package dev.nomadacl.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.JarConsole;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.text.Json;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class JsonLogsIT {
    @Test
    void everyLineIsJsonAndQuotesNoSecret() {
        try (Rig rig = Rig.standard()) {
            // At this level the framework quotes each request's path.
            rig.with("console.log-format", "json").with("logging.level.org.springframework.web", "debug");
            try (JarConsole console = JarConsole.on(rig)) {
                console.api(rig.operatorSecret())
                        .get("/tokens/" + rig.operatorSecret())
                        .expect(404);
                console.awaitOutput(Pattern.compile("Completed 404.*\\R"));

                assertThat(console.output()).doesNotContain(rig.operatorSecret());
                assertThat(console.output()
                                .lines()
                                .map(line -> Json.MAPPER
                                        .readTree(line)
                                        .path("message")
                                        .asString()))
                        .anyMatch(message -> message.startsWith("Nomad ACL Console is ready at"))
                        .anyMatch(message -> message.contains("/api/v1/tokens/[masked]"));
            }
        }
    }
}
