package dev.nomadacl.sso;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.audit.AuditEvent;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Events;
import dev.nomadacl.testing.Fault;
import dev.nomadacl.testing.Methods;
import dev.nomadacl.testing.Provider;
import dev.nomadacl.testing.Recorded;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.testing.WebUser;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Auth methods, on a Nomad that hides their secrets and on one that gives them to whoever reads. */
@ParameterizedClass
@ValueSource(strings = {"1.11.3", "1.5.0"})
@ExtendWith(OutputCaptureExtension.class)
class MethodsTest {
    private static Provider provider;
    private static Rig rig;

    @Parameter
    private String version;

    private final String name = Rig.unique("method");
    private final String path = "/sso/methods/" + name;
    private final String secret = Rig.unique("marker-secret");

    @BeforeParameterizedClassInvocation
    static void start(String version) {
        provider = new Provider();
        rig = Rig.on(version).start();
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        rig.close();
        provider.close();
    }

    @AfterEach
    void mend() {
        rig.proxy().passAll();
    }

    @Test
    void aMethodIsMadeEditedAndDeletedOnRecordAndItsSecretIsNowhere(CapturedOutput log) {
        String shown = rig.api()
                        .post("/sso/methods?dryRun=true", body(config()))
                        .expect(200)
                        .text()
                + create().text()
                + patch(Map.of("config", Map.of("OIDCClientSecret", secret + "-new")))
                        .expect(200)
                        .text();
        WebUser web = WebUser.signedIn(rig.console().address(), rig.operatorSecret());
        for (String page : List.of("/sso", path, path + "/edit", path + "/delete")) {
            shown += web.get(page).expect(200).text();
        }
        assertThat(secretAtProvider()).contains(secret + "-new");
        String whileItExists = Methods.everythingStored(rig);
        rig.api().call("DELETE", path + "?reason=done", null).expect(204);

        assertThat(told())
                .containsExactly(
                        "auth-method.create attempt api",
                        "auth-method.create success api",
                        "auth-method.update attempt api",
                        "auth-method.update success api",
                        "auth-method.delete attempt api",
                        "auth-method.delete success api");
        assertThat(shown).contains("A new client secret").doesNotContain(secret);
        assertThat(whileItExists + Methods.everythingStored(rig))
                .contains(provider.issuer(), "newSecrets")
                .doesNotContain(secret);
        assertThat(log.getAll()).doesNotContain(secret);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\"quoted\"", "back\\slash", "\n"})
    void aSecretThatIsAlsoInAStoredFieldIsRefused(String ending) {
        Map<String, Object> config = config();
        config.put("OIDCClientSecret", secret + ending);
        config.put("OIDCClientID", (secret + ending).strip());

        assertThat(rig.api().post("/sso/methods", body(config)).expect(422).text())
                .contains("also in a field");
        assertThat(Methods.everythingStored(rig)).doesNotContain(secret);
    }

    @Test
    void aSecretThatIsAlsoInTheReasonIsRefused() {
        create();
        String renewed = secret + "-new";

        Api.Reply reply = patch(Map.of("config", Map.of("OIDCClientSecret", renewed), "reason", "Now " + renewed));

        assertThat(reply.expect(422).text()).contains("The reason holds").doesNotContain(secret);
        assertThat(secretAtProvider()).contains(secret);
        assertThat(told()).contains("auth-method.update denied api");
        assertThat(Methods.everythingStored(rig)).doesNotContain(secret);
    }

    @Test
    void anEditOutsideTheConfigKeepsTheSecretWithoutBeingGivenIt() {
        create();

        patch(Map.of("maxTokenTtl", "2 hours")).expect(200);

        assertThat(Methods.stored(rig, name).path("MaxTokenTTL").asString()).isEqualTo("2h0m0s");
        assertThat(secretAtProvider()).contains(secret);
    }

    @Test
    void anEditOfTheConfigNeverWritesRedactedBack() {
        create();
        Map<String, Object> change = new HashMap<>(Map.of("BoundAudiences", List.of("nomad")));

        Api.Reply without = patch(Map.of("config", change));

        if (hidesSecrets()) {
            assertThat(without.expect(422).text()).contains("Enter the client secret again");
            change.put("OIDCClientSecret", "redacted");
            assertThat(patch(Map.of("config", change)).expect(422).text()).contains("Enter the real one");
            change.put("OIDCClientSecret", secret);
            patch(Map.of("config", change)).expect(200);
        }
        assertThat(Methods.stored(rig, name).at("/Config/BoundAudiences/0").asString())
                .isEqualTo("nomad");
        assertThat(secretAtProvider()).contains(secret);
    }

    @Test
    void aClientAssertionOutlivesAnEditAndItsKeyIsAskedForAgain() throws NoSuchAlgorithmException {
        String material = Base64.getEncoder()
                .encodeToString(KeyPairGenerator.getInstance("RSA")
                        .generateKeyPair()
                        .getPrivate()
                        .getEncoded());
        String key = "-----BEGIN PRIVATE KEY-----\n" + material + "\n-----END PRIVATE KEY-----\n";
        Map<String, Object> config = config();
        config.put(
                "OIDCClientAssertion",
                Map.of("KeySource", "private_key", "PrivateKey", Map.of("PemKey", key, "KeyID", "first")));
        Methods.create(rig, "OIDC", config, Map.of("Name", name));
        JsonNode assertion = Methods.stored(rig, name).at("/Config/OIDCClientAssertion");
        Map<String, Object> change = new HashMap<>(Map.of("OIDCClientID", "other", "OIDCClientSecret", secret));

        Api.Reply without = patch(Map.of("config", change));
        change.put("OIDCClientAssertionKey", key);
        Api.Reply with = patch(Map.of("config", change));

        assertThat(
                        hidesSecrets()
                                ? without.expect(422).text()
                                : with.expect(422).text())
                .contains(hidesSecrets() ? "Enter the client assertion key again" : "no such key to replace");
        JsonNode stored = Methods.stored(rig, name).path("Config");
        assertThat(stored.path("OIDCClientID").asString()).isEqualTo("other");
        assertThat(stored.path("OIDCClientAssertion")).isEqualTo(assertion);
        assertThat(Methods.everythingStored(rig) + with.text()).doesNotContain(material.substring(100, 140));
    }

    @Test
    void theFormAsItOpensChangesNothingAndKeepsWhatItDoesNotShow() {
        Map<String, Object> config = config();
        config.put("SigningAlgs", List.of("RS256", "ES256"));
        config.put("BoundIssuer", List.of("not in the form"));
        config.put("ExpirationLeeway", "-1s");
        config.put("DiscoveryCaPem", List.of("-----BEGIN A-----\r\na\r\n-----END A-----\r\n", "b\nb"));
        Methods.create(rig, "OIDC", config, Map.of("Name", name));
        JsonNode before = Methods.stored(rig, name);
        WebUser web = WebUser.signedIn(rig.console().address(), rig.operatorSecret());
        String form = "id=" + name + "&name=" + name + "&type=OIDC&tokenLocality=local&maxTokenTtl=1h&OIDCClientSecret="
                + "&SigningAlgs=RS256%0D%0AES256&ClaimMappings=email+%3D+email&version=" + before.path("ModifyIndex")
                + "&DiscoveryCaPem=" + Api.encode("-----BEGIN A-----\r\na\r\n-----END A-----\r\nb\r\nb");

        assertThat(web.post("/sso/methods/_preview", form).expect(200).text()).contains("Nothing has changed");
        web.post("/sso/methods", form.replace("Secret=", "Secret=" + secret) + "&OIDCClientID=other")
                .expect(303);

        ObjectNode wanted = ((ObjectNode) before.path("Config")).put("OIDCClientID", "other");
        assertThat(Methods.stored(rig, name).path("Config")).isEqualTo(wanted);
    }

    @Test
    void theFormKeepsCasTogetherAndReadsAClaimThatIsAUrl() {
        String tag = create().header("ETag").replace("\"", "");
        WebUser web = WebUser.signedIn(rig.console().address(), rig.operatorSecret());
        String block = "-----BEGIN CERTIFICATE-----\nab\ncd==\n-----END CERTIFICATE-----";
        String form = "id=" + name + "&name=" + name + "&type=OIDC&tokenLocality=local&maxTokenTtl=1h&version=" + tag
                + "&remove=OIDCClientSecret&DiscoveryCaPem="
                + Api.encode((block + "\n\n" + block).replace("\n", "\r\n"))
                + "&ListClaimMappings=";

        web.post("/sso/methods", form + "groups").expect(422);
        web.post("/sso/methods", form + Api.encode("urn:teams?v=2 = teams")).expect(303);

        JsonNode stored = Methods.stored(rig, name).path("Config");
        assertThat(stored.path("DiscoveryCaPem").valueStream().map(JsonNode::asString))
                .containsExactly(block + "\n\n" + block);
        assertThat(stored.path("ListClaimMappings")).hasToString("{\"urn:teams?v=2\":\"teams\"}");
        assertThat(stored.path("OIDCClientSecret").asString()).isEmpty();
    }

    @Test
    void onlyNullRemovesASecret() {
        create();

        for (String empty : List.of("", " ")) {
            assertThat(patch(Map.of("config", Map.of("OIDCClientSecret", empty)))
                            .expect(422)
                            .text())
                    .contains("give null");
        }
        assertThat(secretAtProvider()).contains(secret);

        patch(Map.of("config", Collections.singletonMap("OIDCClientSecret", null)))
                .expect(200);
        assertThat(Methods.stored(rig, name).at("/Config/OIDCClientSecret").asString())
                .isEmpty();
    }

    @Test
    void anAssertionsAudienceFollowsTheDiscoveryUrlUnlessItWasChosen() {
        String moved = provider.issuer() + "-moved";

        assertThat(audienceAfterAMove(name, List.of(), moved)).isEqualTo(hidesSecrets() ? moved : "");
        assertThat(audienceAfterAMove(name + "-2", List.of("chosen"), moved)).isEqualTo(hidesSecrets() ? "chosen" : "");
    }

    private String audienceAfterAMove(String method, List<String> audience, String url) {
        Map<String, Object> config = config();
        config.put("OIDCClientAssertion", Map.of("KeySource", "nomad", "Audience", audience));
        Methods.create(rig, "OIDC", config, Map.of("Name", method));
        Map<String, ?> change = Map.of("config", Map.of("OIDCDiscoveryURL", url, "OIDCClientSecret", secret));
        rig.api().call("PATCH", "/sso/methods/" + method, change).expect(200);
        return Methods.stored(rig, method)
                .at("/Config/OIDCClientAssertion/Audience/0")
                .asString("");
    }

    @Test
    void aHugeClaimIsRefusedButOneFromOutsideIsRecordedAndCanStay() {
        String huge = "c".repeat(60_000);
        Map<String, Object> config = config();
        config.put("ListClaimMappings", Map.of(huge, "groups"));
        Methods.create(rig, "OIDC", config, Map.of("Name", name));
        WebUser web = WebUser.signedIn(rig.console().address(), rig.operatorSecret());
        String form = "id=" + name + "&name=" + name + "&type=OIDC&tokenLocality=local&maxTokenTtl=1h&OIDCClientSecret="
                + secret + "&ListClaimMappings=" + huge;

        assertThat(web.post("/sso/methods/_preview", form + "2%3Dgroups")
                        .expect(422)
                        .text())
                .contains("1,000 characters");
        web.post("/sso/methods/_preview", form + "%3Dteams").expect(200);
        assertThat(told()).containsExactly("auth-method.create success outside");
        patch(Map.of("maxTokenTtl", "2h")).expect(200);

        AuditEvent edit = Recorded.about(rig, name).get(2);
        assertThat(edit.after()).contains(huge);
        web.get("/audit/" + edit.seq()).expect(200);
        assertThat(Events.verify(rig.api()).path("valid").asBoolean()).isTrue();
        rig.api().call("DELETE", path, null).expect(204);
    }

    @Test
    void whatTheServerWouldDropIsRefused() {
        create();
        Map<String, ?> pkce = Map.of("config", Map.of("OIDCEnablePKCE", true, "OIDCClientSecret", secret));
        Map<String, ?> scopes = Map.of("config", Map.of("OIDCScopes", List.of("email"), "OIDCClientSecret", secret));
        Map<String, ?> jwt = Map.of(
                "name",
                name + "-ci",
                "type",
                "JWT",
                "maxTokenTtl",
                "5m",
                "config",
                Map.of("JWTValidationPubKeys", List.of("unread"), "ClockSkewLeeway", "2 minutes"));

        List<Api.Reply> replies = List.of(
                patch(pkce),
                patch(Map.of("tokenNameFormat", "${value.email}")),
                patch(scopes),
                rig.api().post("/sso/methods", jwt),
                rig.api().post("/login", Map.of("method", name + "-ci", "jwt", "x")));

        assertThat(replies.stream().map(Api.Reply::status))
                .containsExactlyElementsOf(
                        hidesSecrets() ? List.of(200, 200, 200, 201, 401) : List.of(422, 422, 422, 422, 422));
        assertThat(replies.get(2).text()).contains(hidesSecrets() ? "OIDCScopes" : "Nomad saw no difference");
        assertThat(replies.get(3).text()).contains(hidesSecrets() ? "\"ClockSkewLeeway\":\"2m\"" : "1.5.4");
    }

    @Test
    void allThatIsWrongIsToldAtOnceAndAnExistingNameIsNotOverwritten() {
        Map<String, ?> wrong = Map.of(
                "name",
                name,
                "type",
                "OIDC",
                "maxTokenTtl",
                "30d",
                "tokenNameFormat",
                "${value.who}",
                "config",
                Map.of(
                        "OIDCDiscoveryURL",
                        "https://user:" + secret + "@localhost",
                        "OIDCClientSecret",
                        secret,
                        "DiscoveryCaPem",
                        List.of("-----BEGIN PRIVATE KEY-----")));

        Api.Reply reply = rig.api().post("/sso/methods", wrong).expect(422);

        assertThat(reply.json().findValuesAsString("field"))
                .containsOnly(
                        "maxTokenTtl",
                        "tokenNameFormat",
                        "OIDCClientID",
                        "AllowedRedirectURIs",
                        "OIDCDiscoveryURL",
                        "DiscoveryCaPem",
                        "OIDCClientSecret");
        assertThat(reply.text()).doesNotContain(secret);
        create();
        rig.api().post("/sso/methods", body(config())).expect(409);
        patch(Map.of("config", Map.of("OIDCScopes", "email"))).expect(422);
        patch(Map.of("config", Map.of("OIDCScope", List.of()))).expect(422);
        patch(Map.of("name", "other")).expect(422);
    }

    @Test
    void anEditFromAnOldVersionIsRefused() {
        String tag = create().header("ETag");
        patch(Map.of("maxTokenTtl", "2h")).expect(200);

        rig.api()
                .with("If-Match", tag)
                .call("PATCH", path, Map.of("maxTokenTtl", "3h"))
                .expect(409);

        assertThat(Methods.stored(rig, name).path("MaxTokenTTL").asString()).isEqualTo("2h0m0s");
    }

    @Test
    void aNewSecretWhoseReplyIsLostCountsOnlyIfItLanded() {
        create();
        onWrites(Fault.dropReply());
        patch(Map.of("config", Map.of("OIDCClientSecret", secret + "-2"))).expect(200);
        onWrites(Fault.forwardThenAnswer(200, "{}"));
        patch(Map.of("config", Map.of("OIDCClientSecret", secret + "-3"))).expect(200);
        onWrites(Fault.answer(500, "cannot store " + secret + "-4"));

        Api.Reply lost = patch(Map.of("config", Map.of("OIDCClientSecret", secret + "-4")));

        assertThat(lost.expect(502).text() + Methods.everythingStored(rig))
                .contains("cannot store")
                .doesNotContain(secret);
        assertThat(told())
                .filteredOn(event -> event.contains("update") && !event.contains("attempt"))
                .containsExactly(
                        "auth-method.update success api",
                        "auth-method.update success api",
                        "auth-method.update unknown api");
    }

    @Test
    void aRuleWhoseReplyIsLostIsToldFromItsNamesake() {
        create();
        String namesake = Methods.bind(rig, name, "a in list.groups", "policy", "readonly");
        onWrites(Fault.dropReply());
        Map<String, ?> rule = Map.of(
                "authMethod", name, "selector", "b in list.groups", "bindType", "policy", "bindName", "readonly");

        String id =
                rig.api().post("/sso/rules", rule).expect(201).json().path("id").asString();
        rig.api().call("DELETE", "/sso/rules/" + id, null).expect(204);

        assertThat(id).isNotEqualTo(namesake);
        assertThat(Recorded.told(Recorded.about(rig, id)))
                .containsExactly(
                        "binding-rule.create success api",
                        "binding-rule.delete attempt api",
                        "binding-rule.delete success api");
    }

    private boolean hidesSecrets() {
        return version.equals("1.11.3");
    }

    private Map<String, Object> config() {
        return provider.config(secret, rig.console().address() + "/login/callback");
    }

    private Map<String, ?> body(Map<String, ?> config) {
        return Map.of("name", name, "type", "OIDC", "maxTokenTtl", "1h", "config", config);
    }

    private Api.Reply create() {
        return rig.api().post("/sso/methods", body(config())).expect(201);
    }

    private Api.Reply patch(Map<String, ?> body) {
        return rig.api().call("PATCH", path, body);
    }

    /** How Nomad proves itself to the provider at a login, which is the only way to see a hidden secret. */
    private String secretAtProvider() {
        Methods.bind(rig, name, "", "policy", "readonly");
        WebUser browser = new WebUser(rig.console().address());
        String wayBack = provider.logIn(Provider.leave(browser, name, "/"), "user", "staff");
        browser.get(wayBack).expect(303);
        return provider.redemption(wayBack);
    }

    private static void onWrites(Fault fault) {
        rig.proxy().faults(call -> call.method().equals("GET") ? Fault.pass() : fault);
    }

    private List<String> told() {
        return Recorded.told(Recorded.about(rig, name)).stream()
                .filter(event -> !event.contains(".view"))
                .toList();
    }
}
