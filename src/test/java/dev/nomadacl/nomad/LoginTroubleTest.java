package dev.nomadacl.nomad;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoginTroubleTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            OUTAGE               | rpc error: No cluster leader
            NO_METHOD            | auth-method "No cluster leader" not found
            BAD_JWT              | unable to validate provided token: duplicate key 'fetching keys'
            BAD_JWT              | unable to validate provided token: bad x5c header: x509: malformed certificate
            NO_PROVIDER          | unable to validate provided token: fetching keys Get "https://localhost": refused
            PROVIDER_CERTIFICATE | unable to validate provided token: fetching keys Get "https://localhost": x509: unknown
            CODE                 | failed to exchange token: "invalid_grant" "no code too many auth requests"
            """)
    void whatIsQuotedNeverExcusesTheCaller(LoginTrouble trouble, String refusal) {
        assertThat(LoginTrouble.of(NomadException.ofReply(500, LoginTrouble.phraseIn(refusal))))
                .isEqualTo(trouble);
    }
}
