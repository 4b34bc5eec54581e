package dev.nomadacl.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.text.Json;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class MainJobTest {

    @Test
    void signInCreateAThousandDownloadFindAndExportTheLog() {
        doTheMainJob(Rig.shared(), Rig.shared().console().address());
    }

    static void doTheMainJob(Rig rig, URI address) {
        String stem = Rig.unique("ci");
        try (ConsolePage console = new ConsolePage(Browsers.open(address))) {
            console.open(address + "/batches/new");
            Browsers.signIn(console.page(), rig.operatorSecret());

            assertThat(console.field("Lifetime")).hasValue("8h");
            console.page().locator("#name").fill(stem + "-{n:4}");
            console.field("Count").fill("1000");
            console.field("Search policies").fill("dep");
            assertThat(console.tick("readonly")).isHidden();
            console.tick("deploy").first().check();
            console.field("Lifetime").fill("90m");
            console.button("Preview").click();
            console.awaitText(stem + "-1000");
            console.field("Reason").fill("New runners");
            console.button("Create 1,000 tokens").dblclick();
            String batch = console.awaitDone();

            List<NamedCsvRecord> secrets =
                    CsvReader.builder().ofNamedCsvRecord(console.download(console.button("Download CSV"))).stream()
                            .toList();
            List<String> accessors =
                    secrets.stream().map(row -> row.getField("accessorId")).toList();
            assertThat(accessors).hasSize(1_000).containsExactlyInAnyOrderElementsOf(rig.inNomad(stem));
            secrets.forEach(row -> assertThat(rig.admin()
                            .self(row.getField("secretId"))
                            .path("Name")
                            .asString())
                    .isEqualTo(row.getField("name")));

            console.link("Tokens").click();
            console.search().waitFor();
            console.page().waitForLoadState();
            console.page().keyboard().press("/");
            console.page().keyboard().type(stem + "-077");
            assertThat(console.rows()).hasCount(10);
            console.link(stem + "-0777").click();
            console.awaitText("New runners");
            console.page().goBack();
            assertThat(console.search()).hasValue(stem + "-077");
            assertThat(console.rows()).hasCount(10);

            console.open(address + "/batches/" + batch);
            console.link("Show in audit log").click();
            console.menu("Export").click();
            List<JsonNode> log = console.download(console.link("JSON Lines"))
                    .lines()
                    .map(Json.MAPPER::readTree)
                    .toList();
            assertThat(log.stream()
                            .filter(event -> event.path("action").asString().equals("token.create"))
                            .map(event -> event.at("/target/id").asString()))
                    .containsExactlyInAnyOrderElementsOf(accessors);
            assertThat(log.stream().map(event -> event.path("action").asString()))
                    .contains("batch.start", "batch.finish", "batch.secrets");
        }
    }
}
