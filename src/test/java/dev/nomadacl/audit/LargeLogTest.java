package dev.nomadacl.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Events;
import dev.nomadacl.testing.Rig;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLConnection;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** A log that fills more than one segment of the index, read after a restart. */
@Tag("database")
class LargeLogTest {
    private static final int EVENTS = 70_000;
    private static final Rig RIG = Rig.standard();
    private static final Api API = RIG.api();

    @BeforeAll
    static void fill() {
        Events.write(
                RIG.start().console(),
                EVENTS,
                n -> Entry.of(
                                n % 5 == 0 ? "thing.view" : "thing.change",
                                n % 1_000 == 1 ? Outcome.FAILURE : Outcome.SUCCESS,
                                new Attribution(Source.UI, new Actor(null, "Person-" + n % 7, null), null, null))
                        .on(new Target("thing", "id-" + n % 33_000, "name-" + n, null)));
        API.get("/audit").expect(200);
        RIG.stop();
        RIG.start();
    }

    @AfterAll
    static void close() {
        RIG.close();
    }

    static Stream<Arguments> searches() {
        return Stream.of(
                search("actor:person-3", n -> n % 7 == 3),
                search("outcome:failure -actor:person-1", n -> n % 1_000 == 1 && n % 7 != 1),
                search("target:id-12", n -> n % 33_000 == 12),
                search("target:NAME-69999 time:<1h", n -> n == 69_999),
                search("is:view source:ui actor:person-0", n -> n % 35 == 0),
                search("name-123", n -> String.valueOf(n).startsWith("123")),
                search("target:nothing", n -> false),
                search("-time:<1h", n -> false));
    }

    @ParameterizedTest
    @MethodSource("searches")
    void exportCountsAndChartAgreeWithWhatWasWritten(String q, List<String> names) {
        assertThat(API.audit("action:thing " + q))
                .extracting(event -> event.at("/target/name").asString())
                .isEqualTo(names);

        JsonNode page = API.get("/audit?views=true&limit=1000&q=" + Api.encode("action:thing " + q))
                .expect(200)
                .json();
        assertThat(page.path("total").asInt()).isEqualTo(names.size());
        assertThat(page.path("chart")
                        .valueStream()
                        .mapToInt(bar -> bar.path("events").asInt())
                        .sum())
                .isEqualTo(names.size());
    }

    @Test
    void eachBarLeadsToItsOwnEvents() {
        JsonNode page = API.get("/audit?q=action:thing").json();
        assertThat(page.path("total").asInt()).isEqualTo(EVENTS * 4 / 5);
        assertThat(page.path("errors").asInt()).isEqualTo(EVENTS / 1_000);
        for (JsonNode bar : page.path("chart")) {
            JsonNode narrowed = API.get("/audit?q="
                            + Api.encode(
                                    "action:thing time:>=" + bar.path("from").asString() + " time:<"
                                            + bar.path("to").asString()))
                    .json();
            assertThat(narrowed.path("total")).isEqualTo(bar.path("events"));
            narrowed.path("items")
                    .forEach(
                            event -> assertThat(Instant.parse(event.path("time").asString()))
                                    .isAfterOrEqualTo(bar.path("from").asString())
                                    .isBefore(bar.path("to").asString()));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"action:thing outcome:failure", "action:thing 001 -name-1"})
    void pagesNeitherSkipNorRepeat(String q) {
        List<Long> paged = new ArrayList<>();
        String before = "";
        do {
            JsonNode page = API.get("/audit?views=true&limit=9&q=" + Api.encode(q) + "&before=" + before)
                    .expect(200)
                    .json();
            page.path("items").forEach(event -> paged.add(0, event.path("seq").asLong()));
            before = page.path("next").isNull() ? "" : page.path("next").asString();
        } while (!before.isEmpty());

        assertThat(paged)
                .hasSizeGreaterThan(9)
                .isEqualTo(API.audit(q).stream()
                        .map(event -> event.path("seq").asLong())
                        .toList());
    }

    @Test
    void anExportThatFailsMidwayEndsInAnErrorAndAMark() throws IOException {
        ByteArrayOutputStream received = new ByteArrayOutputStream();
        try (InputStream body = open("csv")) {
            // The log is far larger than a connection's buffers, so most of it has yet to be read.
            Events.sql(RIG, "alter table audit_event rename to out_of_reach");
            assertThatThrownBy(() -> body.transferTo(received)).isInstanceOf(IOException.class);
            assertThat(received.toString(UTF_8)).startsWith("seq,").endsWith("this file is incomplete");
        } finally {
            Events.sql(RIG, "alter table out_of_reach rename to audit_event");
        }
    }

    @Test
    void moreStalledDownloadsThanConnectionsHoldUpNoOne() throws IOException {
        List<InputStream> stalled = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            stalled.add(open("jsonl"));
        }

        assertThat(API.run(Events.tokens("meanwhile", 3)).path("succeeded").asInt())
                .isEqualTo(3);
        assertThat(Events.verify(API).path("valid").asBoolean()).isTrue();
        for (InputStream download : stalled) {
            download.close();
        }
    }

    private static InputStream open(String format) throws IOException {
        URLConnection export = RIG.console()
                .address()
                .resolve("/api/v1/audit/export?format=" + format)
                .toURL()
                .openConnection(java.net.Proxy.NO_PROXY);
        export.setRequestProperty("X-Nomad-Token", RIG.operatorSecret());
        return export.getInputStream();
    }

    private static Arguments search(String q, IntPredicate matches) {
        return Arguments.of(
                q,
                Named.of(
                        "its events",
                        IntStream.range(0, EVENTS)
                                .filter(matches)
                                .mapToObj(n -> "name-" + n)
                                .toList()));
    }
}
