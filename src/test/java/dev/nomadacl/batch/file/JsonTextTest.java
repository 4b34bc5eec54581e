package dev.nomadacl.batch.file;

import static dev.nomadacl.batch.file.Sheets.assertClean;
import static dev.nomadacl.batch.file.Sheets.assertFault;
import static dev.nomadacl.batch.file.Sheets.assertTooLarge;
import static dev.nomadacl.batch.file.Sheets.read;
import static dev.nomadacl.batch.file.Sheets.request;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.nomadacl.change.Fault;
import dev.nomadacl.change.Limits;
import dev.nomadacl.change.TokenRequest;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

class JsonTextTest {
    private static TokenSheet readJson(String singleQuoted) {
        return read(singleQuoted.replace('\'', '"'));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{'name': ' ci ', 'policies': ['web', 'db', 'web'], 'roles': null, 'ttl': ' 8h'}]",
                "\ufeff {'create': [{'name': ' ci ', 'policies': 'web, db', 'roles': [], 'ttl': '8h'}]}",
                "{'total': 1, 'items': [{'Name': ' ci ', 'Policy': ['web', null, 'db'], 'ExpirationTTL': '8h'}], 'next': null}",
                "{'name': ' ci ', 'policies': [{'Name': 'web'}, {'name': 'db'}], 'ttl': '8h'}\n"
            })
    void readsEveryShape(String json) {
        assertClean(readJson(json), request(1, " ci ", "8h", "web", "db"));
    }

    @Test
    void turnsNumbersAndBooleansIntoText() {
        TokenSheet sheet = readJson("[{'name': 7, 'count': 10.0, 'global': true, 'ttl': 60}, {'count': 2.5}]");
        assertThat(sheet.rows())
                .extracting(TokenRequest::name, TokenRequest::count, TokenRequest::global, TokenRequest::ttl)
                .containsExactly(tuple("7", "10", "true", "60"), tuple("", "2.5", "", ""));
    }

    @Test
    void reportsEveryBadRowBesideTheGoodOnes() {
        TokenSheet sheet = readJson(
                "[null, 'ci', {}, {'name': ['a'], 'roles': [[]]}, {'name': 1.10}, {'ttl': '1h', 'TTL': '2h'}, {'name': 'ok'}]");
        assertThat(sheet.faults())
                .extracting(Fault::row, Fault::field)
                .containsExactly(
                        tuple(1, null),
                        tuple(2, null),
                        tuple(3, null),
                        tuple(4, "name"),
                        tuple(4, "roles"),
                        tuple(5, "name"),
                        tuple(6, "ttl"));
        assertThat(sheet.rows()).contains(request(7, "ok", ""));
    }

    @Test
    void numbersJsonLinesByLineAndNeverQuotesBadSyntax() {
        TokenSheet sheet = readJson("{'name': 'a'}\n\n{'name': 'b'}\n{'name': marker}");
        assertThat(sheet.rows()).extracting(TokenRequest::row).containsExactly(1, 3);
        assertFault(sheet, 4, null, "not valid at line 4, column");
        assertThat(sheet.toString()).doesNotContain("marker");
        assertFault(readJson("[\n{'ttl': '1h', 'ttl': 'never'}]"), 2, null, "same key twice");
        assertFault(readJson("// Tokens\n[{'name': 'a'}]"), 1, null, "JSON is not valid");
    }

    @Test
    void keepsAnExportsNames() {
        TokenSheet sheet = read("{\"accessorId\": \"id\", \"name\": \"'={n}\", \"ttl\": \"1h\", \"region\": \"eu\"}");
        assertClean(sheet, new TokenRequest(1, "'={n}", "", List.of(), List.of(), "1h", "", "eu", "", "", ""));
        assertThat(sheet.literalNames()).isTrue();
    }

    @Test
    void worksOutLifetimesFromTheListApisDates() {
        String item = "{'accessorId': 'id', 'createdAt': '2031-05-01T10:00:00Z', 'expiresAt': %s}";
        assertClean(
                readJson(
                        "{'items': [" + item.formatted("'2031-05-01T11:30:00Z'") + "," + item.formatted("null") + "]}"),
                request(1, "", "1h30m"),
                request(2, "", "never"));
        assertFault(readJson(item.formatted("'soon'")), 1, "ttl", "expiry date");
    }

    @Test
    void warnsOfAPartialList() {
        assertThat(readJson("{'items': [{'name': 'a'}], 'next': 'x'}").warnings())
                .singleElement()
                .asString()
                .contains("one page");
    }

    @Test
    void refusesSecretsInAnyRow() {
        TokenSheet sheet = readJson("{'name': 'marker'}\n{'name': 'marker', 'SecretID': 'marker'}");
        assertFault(sheet, null, null, "download of secrets");
        assertThat(sheet.toString()).doesNotContain("marker");
    }

    @Test
    void appliesTheColumnRulesToAnApiBody() {
        JsonMapper json = JsonMapper.shared();
        assertFault(
                TokenFile.fromJson(json.readTree("[{\"name\": \"a\"}, {\"name\": \"b\", \"tll\": \"1h\"}]")),
                2,
                "ttl",
                "“tll”");
        assertFault(TokenFile.fromJson(json.readTree("{}")), null, null, "array");
        assertFault(TokenFile.fromJson(json.readTree("[]")), null, null, "no rows");
    }

    @Test
    void holdsItsLimits() {
        assertTooLarge("[".repeat(100_000).getBytes(UTF_8), "20 levels");
        assertTooLarge(("[" + "{},".repeat(Limits.TOKENS_PER_BATCH) + "{}]").getBytes(UTF_8), "50,000 rows");
    }

    @Property(seed = "6", tries = 1000)
    void anyValueGivesRowsOrFaults(
            @ForAll @StringLength(max = 6) @Chars({'"', '[', ']', '{', '}', '9', '.', 'e', '-', ','}) String value) {
        TokenSheet sheet = read("[{\"count\": " + value + "}]");
        assertThat(sheet.rows().size() + sheet.faults().size()).isPositive();
    }
}
