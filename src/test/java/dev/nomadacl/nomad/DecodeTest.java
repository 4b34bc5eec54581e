package dev.nomadacl.nomad;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.text.Json;
import dev.nomadacl.text.Version;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class DecodeTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "ExpirationTTL": 5400000000000 | 5400
            "ExpirationTTL": "1h30m0s"     | 5400
            "ExpirationTTL": ""            | 0
            "ExpirationTTL": "0s"          | 0
            "ExpirationTTL": 0             | 0
            "ExpirationTTL": null          | 0
            "FieldOfALaterVersion": {}     | 0
            """)
    void readsEveryFormOfTtl(String field, long seconds) {
        assertThat(Decode.issuedToken(json("{'AccessorID': 'a', " + field + "}"), "global")
                        .ttl())
                .hasSeconds(seconds);
    }

    @Test
    void takesTheLifetimeFromTheTimesAndNotFromATtlThatOutlivedThem() {
        String token =
                "{'AccessorID': 'a', 'Policies': null, 'ExpirationTTL': '1h0m0s', 'CreateTime': '2030-01-01T02:00:00.123456789+02:00', 'ExpirationTime': %s}";

        assertThat(Decode.token(json(token.formatted("'2030-01-01T00:30:00.123456789Z'")), "global")
                        .lifetime())
                .hasMinutes(30);
        assertThat(Decode.token(json(token.formatted("null")), "global").lifetime())
                .isNull();
    }

    @Test
    void dropsEveryAuthSettingThatIsNotKnownToBePublic() {
        AclObject method = Decode.object(
                Kind.AUTH_METHOD,
                json(
                        "{'Name': 'corp', 'Config': {'OIDCClientID': 'shown', 'OIDCClientSecret': 'hidden', 'OIDCClientAssertion': {'PemKey': 'hidden'}}}"),
                "global");

        assertThat(Json.write(method)).contains("shown").doesNotContain("hidden");
    }

    @Test
    void judgesAClusterByItsOldestServerThatHasNotLeft() {
        Cluster cluster = Decode.cluster(
                json(
                        "{'config': {'Region': 'west', 'ACL': {'TokenMinExpirationTTL': 0, 'TokenMaxExpirationTTL': 7200000000000}}}"),
                json("""
                        {'Members': [{'Status': 'alive', 'Tags': {'build': '1.10.0+ent'}},
                          {'Status': 'failed', 'Tags': {'build': '1.9.7-dev'}}, {'Status': 'left', 'Tags': {'build': '1.3.14'}}]}"""),
                null,
                null);

        assertThat(cluster)
                .isEqualTo(new Cluster(
                        new Regions("west", "west"),
                        List.of(),
                        false,
                        new Version(1, 9, 7),
                        Duration.ofMinutes(1),
                        Duration.ofHours(2)));
    }

    @Test
    void knowsTheAuthoritativeRegionOnlyFromAServerOrASetting() {
        JsonNode members = json(
                "{'Members': [{'Tags': {'build': '1.9.7', 'region': 'west'}}, {'Tags': {'build': '1.9.7', 'region': 'east'}}]}");
        String agent = "{'config': {'Region': 'west', 'Server': {'Enabled': %s, 'AuthoritativeRegion': '%s'}}}";

        assertThat(Decode.cluster(json(agent.formatted(true, "east")), members, null, null)
                        .regions())
                .isEqualTo(new Regions("west", "east"));
        assertThat(Decode.cluster(json(agent.formatted(true, "")), members, "east", null)
                        .regions())
                .isEqualTo(new Regions("east", "west"));
        assertThat(Decode.cluster(json(agent.formatted(false, "")), members, null, null)
                        .authorityKnown())
                .isFalse();
        Cluster told = Decode.cluster(json(agent.formatted(false, "")), members, null, "east");
        assertThat(told.authorityKnown()).isTrue();
        assertThat(told.regions()).isEqualTo(new Regions("west", "east"));
        assertThat(told.members()).containsExactly("east", "west");
    }

    private static JsonNode json(String singleQuoted) {
        return Json.MAPPER.readTree(singleQuoted.replace('\'', '"'));
    }
}
