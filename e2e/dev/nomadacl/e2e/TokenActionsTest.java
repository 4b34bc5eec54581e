package dev.nomadacl.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.Rig;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class TokenActionsTest {
    private final Rig rig = Rig.shared();
    private final ConsolePage console = new ConsolePage(rig);
    private final String stem = Rig.unique("act");

    @AfterEach
    void close() {
        console.close();
    }

    @Test
    void filtersSortAndPagesLiveInTheUrl() {
        create(60);
        console.open("/tokens?q=" + stem);
        console.link("Name").click();
        console.menu("Expires").click();
        console.link("Within 24 hours").click();
        assertThat(console.search()).hasValue(stem + " expires:<24h");
        console.link("Next").click();
        assertThat(console.rows()).hasCount(10);
        assertThat(console.rows().first()).containsText(stem + "-51");
        console.menu("Export").click();
        assertThat(console.download(console.link("CSV")).lines()).hasSize(61);
        console.search().fill("expires:soon");
        console.awaitText("is not a time");
    }

    @Test
    void revokesAllThatMatchedAtPreviewExceptAKeepList() {
        create(60);
        console.open("/tokens?q=" + stem);
        console.tick("Select all on this page").check();
        console.tick("All 60 that match").check();
        console.button("Revoke").click();
        assertThat(console.button("Revoke 60 tokens")).isVisible();
        console.field("Except").fill(stem + "-07\n" + stem + "-8");
        console.button("Preview").click();
        console.awaitText("No token has the name");
        console.field("Except").fill(stem + "-07\n" + stem + "-08");
        console.button("Preview").click();
        console.confirmation().fill("revoke 58");
        rig.api().create(Map.of("name", stem + "-late", "policies", "readonly", "ttl", "1h"));
        console.button("Revoke 58 tokens").click();
        console.awaitDone();
        assertThat(rig.api().tokens(stem).findValuesAsString("name"))
                .containsExactlyInAnyOrder(stem + "-07", stem + "-08", stem + "-late");
    }

    @Test
    void aLeakedSecretLeadsToItsTokenWhosePageOutlivesIt() {
        JsonNode token = create(1).get(0);
        console.open("/tokens");
        console.search().fill(token.path("secretId").asString());
        console.awaitText("If it is a secret");
        assertThat(console.page().url() + console.page().evaluate("JSON.stringify([localStorage, sessionStorage])"))
                .doesNotContain(token.path("secretId").asString());
        console.link("find out whose it is").click();
        console.field("Secret").fill(token.path("secretId").asString());
        console.button("Find its token").click();
        console.link("Revoke").click();
        console.field("Reason").fill("Found in a build log");
        console.button("Revoke 1 token").click();
        console.awaitDone();
        console.link(stem + "-01").click();
        console.awaitText("It was revoked by operator");
        console.awaitText("Secret seen by");
        console.awaitText("Found in a build log");
        assertThat(rig.inNomad(stem)).isEmpty();
    }

    @Test
    void ownAndConsoleTokensAreLeftOutWithTheReason() {
        console.open("/tokens/" + rig.operatorAccessor());
        console.awaitText("It is the token that you are using.");
        assertThat(console.link("Revoke")).hasCount(0);
        console.open(
                "/tokens/bulk?do=revoke&accessor=" + rig.operatorAccessor() + "&accessor=" + rig.consoleAccessor());
        console.awaitText("It is the console's own token.");
        console.awaitText("There is nothing to do.");
    }

    @Test
    void rotationShowsItsLineageAndItsOverlapCanBeCancelled() {
        String old = create(1).get(0).path("accessorId").asString();
        console.open("/tokens/" + old);
        console.link("Rotate").click();
        console.button("1h").click();
        console.button("Preview").click();
        console.button("Rotate 1 token").click();
        console.download(console.button("Download CSV"));
        console.awaitText("1 old token will be revoked at");
        console.button("Keep the old tokens").click();
        console.awaitText("The old tokens stay valid.");
        console.link(stem + "-01").click();
        console.link(old).click();
        console.awaitText("Replaced by");
    }

    @Test
    void anEditIsRefusedIfTheTokenChangedSinceTheFormWasOpened() {
        String accessor = create(1).get(0).path("accessorId").asString();
        console.open("/tokens/bulk?do=edit&accessor=" + accessor);
        rig.api()
                .call("PATCH", "/tokens/" + accessor, Map.of("owner", "someone else"))
                .expect(200);
        console.tick("deploy").first().check();
        console.button("Preview").click();
        console.awaitText("has changed since");

        console.page().reload();
        console.tick("deploy").first().check();
        console.button("Preview").click();
        console.button("Edit 1 token").click();
        console.awaitDone();
        JsonNode token = rig.api().get("/tokens/" + accessor).json();
        assertThat(token.path("policies") + " " + token.path("owner").asString() + " "
                        + token.path("ttl").asString())
                .isEqualTo("[\"deploy\",\"readonly\"] someone else 1h");
    }

    @Test
    void editsAndClonesASelection() {
        create(3);
        console.open("/tokens?q=" + stem);
        console.tick("Select all on this page").check();
        console.button("Edit").click();
        console.field("New name").fill("{name}-old");
        console.button("Preview").click();
        console.button("Edit 3 tokens").click();
        console.awaitDone();
        console.open("/tokens?q=" + stem);
        console.tick("Select " + stem + "-02-old").check();
        console.button("Clone").click();
        console.button("Create 1 token").click();
        console.awaitDone();
        assertThat(rig.api().tokens(stem).findValuesAsString("name"))
                .containsExactlyInAnyOrder(stem + "-01-old", stem + "-02-old", stem + "-02-old", stem + "-03-old");
    }

    private List<JsonNode> create(int count) {
        return rig.api().create(Map.of("name", stem + "-{nn}", "count", count, "policies", "readonly", "ttl", "1h"));
    }
}
