package dev.nomadacl.batch.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.nomadacl.change.TokenRequest;
import java.util.List;
import org.springframework.web.server.ResponseStatusException;

/** What the tests of every format share. */
final class Sheets {
    private Sheets() {}

    static TokenSheet read(String text) {
        return TokenFile.read(text.getBytes(UTF_8));
    }

    static TokenRequest request(int row, String name, String ttl, String... policies) {
        return new TokenRequest(row, name, "", List.of(policies), List.of(), ttl, "", "", "", "", "");
    }

    static void assertClean(TokenSheet sheet, TokenRequest... rows) {
        assertThat(sheet.faults()).isEmpty();
        assertThat(sheet.warnings()).isEmpty();
        assertThat(sheet.rows()).containsExactly(rows);
    }

    static void assertFault(TokenSheet sheet, Integer row, String field, String... words) {
        assertThat(sheet.faults()).singleElement().satisfies(fault -> {
            assertThat(fault.row()).isEqualTo(row);
            assertThat(fault.field()).isEqualTo(field);
            assertThat(fault.message()).contains(words);
        });
    }

    static void assertTooLarge(byte[] content, String words) {
        assertThatExceptionOfType(ResponseStatusException.class)
                .isThrownBy(() -> TokenFile.read(content))
                .satisfies(refusal -> {
                    assertThat(refusal.getStatusCode().value()).isEqualTo(413);
                    assertThat(refusal.getReason()).contains(words);
                });
    }
}
