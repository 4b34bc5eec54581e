package dev.nomadacl.signin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.testing.Routes;
import dev.nomadacl.testing.WebUser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Every route against every level and no sign-in, as the table in rights.txt has it. */
class RightsTest {
    private static final Rig RIG = Rig.shared();
    private static final JsonNode HOLDER = RIG.client(Rig.unique("holder"), "readonly");
    private static final Client NOBODY =
            new Client(RIG.api().anonymous(), () -> new WebUser(RIG.console().address()));
    private static final Client AS_HOLDER = new Client(HOLDER);
    private static final Client AS_AUDITOR = new Client(RIG.client(Rig.unique("auditor"), "console-auditor"));
    private static final Client AS_OPERATOR = new Client(RIG.manager(Rig.unique("operator")));

    record Row(String nobody, String holder, String auditor, String operator, String method, String path) {
        String route() {
            return method + " " + path;
        }
    }

    private static final class Client {
        private final Api api;
        private final Supplier<WebUser> newBrowser;
        private final WebUser browser;

        Client(JsonNode token) {
            this(
                    RIG.api().as(token.path("SecretID").asString()),
                    () -> WebUser.signedIn(
                            RIG.console().address(), token.path("SecretID").asString()));
        }

        Client(Api api, Supplier<WebUser> newBrowser) {
            this.api = api;
            this.newBrowser = newBrowser;
            this.browser = newBrowser.get();
        }

        /** "yes" if the request got as far as its controller, whatever that made of the empty request. */
        String admitted(Row row, String accessor) {
            Api.Reply reply = send(
                    row.method(),
                    row.path().replaceFirst("(?<=/tokens/)\\{\\w+}", accessor).replaceAll("\\{[^}]*}", "1"));
            assertThat(reply.status()).as(reply.text()).isLessThan(500);
            assertThat(reply.text()).doesNotContain("There is nothing at this address", "This page is out of date");
            boolean askedToSignIn = row.path().startsWith("/api/")
                    ? reply.status() == 401
                    : reply.header("Location").startsWith("/login")
                            && !row.path().equals("/logout");
            return askedToSignIn ? "sign-in" : reply.status() == 403 ? "no" : "yes";
        }

        private Api.Reply send(String method, String path) {
            if (path.startsWith("/api/v1")) {
                return api.call(method, path.substring("/api/v1".length()), null);
            }
            WebUser web = path.equals("/logout") ? newBrowser.get() : browser;
            return method.equals("GET") ? web.get(path) : web.post(path, "");
        }
    }

    static List<Row> table() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/rights.txt")).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(line -> line.strip().split(" +", -1))
                .map(cells -> new Row(cells[0], cells[1], cells[2], cells[3], cells[4], cells[5]))
                .toList();
    }

    @Test
    void everyRouteHasExactlyOneRow() throws IOException {
        assertThat(table().stream().map(Row::route))
                .as("the rows of src/test/resources/rights.txt")
                .containsExactlyInAnyOrderElementsOf(Routes.of(RIG.console()));
    }

    @ParameterizedTest
    @MethodSource("table")
    void eachLevelGetsWhatItsCellSays(Row row) {
        String other =
                RIG.client(Rig.unique("other"), "readonly").path("AccessorID").asString();
        String toAnother = AS_HOLDER.admitted(row, other);
        String toItself = AS_HOLDER.admitted(row, HOLDER.path("AccessorID").asString());

        assertThat(new Row(
                        NOBODY.admitted(row, other),
                        toItself.equals("yes") && toAnother.equals("no") ? "own" : toAnother,
                        AS_AUDITOR.admitted(row, other),
                        AS_OPERATOR.admitted(row, other),
                        row.method(),
                        row.path()))
                .isEqualTo(row);
    }

    @Test
    void aHolderIsLedToItsOwnTokenWhichShowsNoSecret() {
        String own = "/tokens/" + HOLDER.path("AccessorID").asString();

        assertThat(AS_HOLDER.browser.get("/").header("Location")).isEqualTo(own);
        assertThat(AS_HOLDER.browser.get(own).expect(200).text())
                .contains("readonly")
                .doesNotContain(HOLDER.path("SecretID").asString());
    }
}
