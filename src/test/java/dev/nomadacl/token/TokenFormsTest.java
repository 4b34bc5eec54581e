package dev.nomadacl.token;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.change.Limits;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Events;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.testing.WebUser;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.web.util.HtmlUtils;
import tools.jackson.databind.JsonNode;

/** The forms that act on tokens, posted as a browser would post them. */
class TokenFormsTest {
    private final Rig rig = Rig.shared();
    private final Api api = rig.api();
    private final WebUser user = WebUser.signedIn(rig.console().address(), rig.operatorSecret());

    @Test
    void aRenameKeepsTheLineBreaksOfOwnerAndNote() {
        String accessor = create("one\ntwo");
        String page = user.get("/tokens/bulk?do=edit&accessor=" + accessor)
                .expect(200)
                .text();
        String hidden = Stream.of("do", "accessor", "version", "oldName", "oldOwner", "oldNote")
                .map(field -> field + "=" + Api.encode(valueOf(field, page)))
                .collect(Collectors.joining("&"));

        start(user.post("/tokens/bulk", hidden + "&name=renamed&policies=readonly&owner=onetwo&note=onetwo"));

        JsonNode token = api.get("/tokens/" + accessor).json();
        assertThat(Stream.of("name", "owner", "note")
                        .map(field -> token.path(field).asString()))
                .containsExactly("renamed", "one\ntwo", "one\ntwo");
    }

    @Test
    void showsANoteThatReadsLikeFalse() {
        assertThat(user.get("/tokens/" + create("no")).text()).contains("<dt>Note</dt><dd>no</dd>");
    }

    @Test
    void tellsTheLineOfAnUnknownExceptionAndRefusesTooMany() {
        String form = "do=revoke&all=true&q=" + create("") + "&except=";
        assertThat(user.post("/tokens/bulk", form + "%0A%0Ano-such-token")
                        .expect(422)
                        .text())
                .contains("Line 3");
        user.post("/tokens/bulk", form + "x%0A".repeat(Limits.TOKENS_PER_BATCH + 1))
                .expect(413);
    }

    @Test
    void saysHowManyTokensTheExceptionsSpareAndSparesThem() {
        String owner = Rig.unique("owner");
        String kept = create(owner);
        String stale = create(owner);
        Api.Reply preview = user.post("/tokens/bulk", "do=revoke&all=true&q=owner:" + owner + "&except=" + kept);

        assertThat(preview.text()).contains("Your exceptions leave 1 token of this search alone.");
        start(preview);
        assertThat(rig.inNomad("formed")).contains(kept).doesNotContain(stale);
    }

    @Test
    void anExceptionMayBeTheShortAccessorAsCopiedFromAPage() {
        String owner = Rig.unique("owner");
        String kept = create(owner);
        String stale = create(owner);
        String form = "do=revoke&all=true&q=owner:" + owner + "&except=" + kept.substring(0, 8) + "%C2%A0";

        start(user.post("/tokens/bulk", form));

        assertThat(rig.inNomad("formed")).contains(kept).doesNotContain(stale);
        assertThat(user.post("/tokens/bulk", form).expect(422).text()).contains("cover every token");
        assertThat(user.post("/tokens/bulk", "do=revoke&all=true&q=" + stale)
                        .expect(422)
                        .text())
                .contains("No token matches this search");
    }

    @Test
    void aMistakeInEveryRowDoesNotBuryTheOthers() {
        String file = "Runner,policy,ttl\n" + "ci,raedonly,1h\n".repeat(1_500) + "ci,readonly,8\n";

        assertThat(user.post("/batches/new", "source=file&pasted=" + Api.encode(file))
                        .expect(422)
                        .text())
                .contains("3 problems", "“Runner”", "1,499 more lines, up to line 1501.", "needs a unit");
    }

    @Test
    void warnsOfRotatingATokenThatHasItsReplacement() {
        String old = create("");
        String form = "do=rotate&overlap=0s&accessor=" + old + "&accessor=" + create("");
        assertThat(user.post("/tokens/bulk", form).expect(200).text()).doesNotContain("already replaced");

        api.run(Map.of("rotate", List.of(old), "overlap", "1h"));

        assertThat(user.post("/tokens/bulk", form).expect(200).text()).contains("already replaced 1 token of these");
    }

    @Test
    void aBatchLeadsToTheRotationOfItsTokens() {
        String batch =
                api.run(Events.tokens(Rig.unique("leaked"), 2)).path("id").asString();
        String form = "do=rotate&all=true&q=batch:" + batch;

        assertThat(HtmlUtils.htmlUnescape(user.get("/batches/" + batch).text())).contains("/tokens/bulk?" + form);
        assertThat(user.post("/tokens/bulk", form + "&overlap=0s").text()).contains("Rotate 2 tokens");
    }

    @Test
    void aRevokedTokenAsksForTheAccessOfTheGrantsThatAreLeft() {
        String role =
                rig.admin().createRole(Rig.unique("gone"), "deploy").path("ID").asString();
        String accessor = rig.admin()
                .createToken(
                        Map.of("Type", "client", "Policies", List.of("readonly"), "Roles", List.of(Map.of("ID", role))))
                .path("AccessorID")
                .asString();
        await().until(() -> api.audit("action:token.create target:" + accessor).size() == 1);
        api.call("DELETE", "/tokens/" + accessor, null).expect(204);
        assertThat(user.get("/tokens/" + accessor).text()).contains("name=\"role\" value=\"gone");

        rig.admin().call("DELETE", "/v1/acl/role/" + role, null);
        await().untilAsserted(() -> assertThat(user.get("/tokens/" + accessor).text())
                .contains("What it could do", "name=\"policy\" value=\"readonly\"", "deleted or renamed")
                .doesNotContain("name=\"role\""));
    }

    @Test
    void theOldestPreviewsMakeRoomForTheNewest() {
        List<String> drafts = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            Api.Reply preview =
                    user.post("/batches/new", "name=unmade&type=management&ttl=1h&count=" + Limits.TOKENS_PER_BATCH);
            drafts.add(valueOf("draft", preview.expect(200).text()));
        }
        // A draft that is kept asks for its typed confirmation, and one that is not has expired.
        assertThat(drafts.stream()
                        .map(draft -> user.post("/batches", "draft=" + draft).status()))
                .containsExactly(409, 409, 409, 409, 409, 422, 422, 422);
    }

    @Test
    void aRolledBackRotationOffersTheSecretsOfTheReplacementsThatItKept() {
        String rotation = api.run(Map.of("rotate", List.of(create("")), "overlap", "0s"))
                .path("id")
                .asString();
        api.awaitEnd(api.post("/batches/" + rotation + "/rollback", null)
                .expect(202)
                .json()
                .path("id")
                .asString());

        assertThat(user.get("/batches/" + rotation).text()).contains("rolled back", "Download CSV");
        String secret = user.post("/batches/" + rotation + "/secrets", "format=jsonl")
                .expect(200)
                .json()
                .path("secretId")
                .asString();
        assertThat(rig.admin().self(secret).path("Name").asString()).startsWith("formed");
    }

    private String create(String text) {
        return api.create(Map.of(
                        "name",
                        Rig.unique("formed"),
                        "policies",
                        "readonly",
                        "ttl",
                        "never",
                        "owner",
                        text,
                        "note",
                        text))
                .get(0)
                .path("accessorId")
                .asString();
    }

    private void start(Api.Reply preview) {
        String batch = user.post(
                        "/batches",
                        "draft=" + valueOf("draft", preview.expect(200).text()))
                .expect(303)
                .header("Location");
        api.awaitEnd(batch.substring("/batches/".length()));
    }

    private static String valueOf(String field, String page) {
        return HtmlUtils.htmlUnescape(Pattern.compile("name=\"" + field + "\" value=\"([^\"]*)\"")
                .matcher(page)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }
}
