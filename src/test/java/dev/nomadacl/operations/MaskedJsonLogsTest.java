package dev.nomadacl.operations;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.springframework.boot.json.JsonWriter;

class MaskedJsonLogsTest {

    @Test
    void theWayBackFromAProviderLosesItsCodeAndState() {
        JsonWriter<Object> writer = JsonWriter.of(members -> {
            members.add("message", "GET /login/callback?code=abc&state=st_1&iss=corp failed");
            new MaskedJsonLogs().customize(members);
        });

        assertThat(writer.writeToString(this)).contains("?code=[masked]&state=[masked]&iss=corp failed");
    }
}
