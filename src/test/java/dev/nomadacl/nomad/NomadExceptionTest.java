package dev.nomadacl.nomad;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NomadExceptionTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            429 | Your IP is issuing too many concurrent connections | BUSY          | false
            403 | Permission denied                                  | DENIED        | false
            500 | rpc error: ACL token expired                       | DENIED        | false
            500 | ACL token not found                                | DENIED        | false
            404 | ACL token not found                                | MISSING       | false
            400 | Cannot delete nonexistent tokens: a                | MISSING       | false
            400 | cannot find token a                                | MISSING       | false
            400 | cannot find role a                                 | REJECTED      | false
            307 | Moved                                              | REJECTED      | false
            500 | rpc error: No cluster leader                       | NO_LEADER     | false
            500 | No path to region                                  | NO_CONNECTION | false
            500 | rpc error: failed to get conn: refused             | NO_CONNECTION | false
            500 | leadership lost while committing log               | FAILED        | true
            500 | rpc error: EOF                                     | FAILED        | true
            504 | Gateway Timeout                                    | NO_ANSWER     | true
            """)
    void knowsWhetherAWriteMayHaveApplied(int status, String body, NomadException.Cause why, boolean maybe) {
        NomadException failure = NomadException.ofReply(status, body);

        assertThat(failure.why()).isEqualTo(why);
        assertThat(failure.mayHaveApplied()).isEqualTo(maybe);
    }

    @Test
    void masksWhatMayBeASecret() {
        String secret = UUID.randomUUID().toString();

        assertThat(NomadException.ofReply(500, "no such thing: " + secret))
                .hasMessageContaining("no such thing")
                .hasMessageNotContaining(secret);
    }
}
