package dev.nomadacl.signin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.testing.WebUser;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.web.reactive.DispatcherHandler;
import org.springframework.web.reactive.result.method.annotation.RequestMappingHandlerMapping;
import org.springframework.web.util.pattern.PathPattern;
import tools.jackson.databind.JsonNode;

/** Every route that the application has, against every level. A new route is held to the strictest rule unless it is named here. */
class RightsTest {
    private static final Set<String> PUBLIC = Set.of("GET /login", "POST /login", "POST /logout");
    private static final Set<String> FOR_HOLDERS = Set.of("GET /");
    private static final Set<String> READS_BY_POST =
            Set.of("POST /audit/verify", "POST /policies/_lint", "POST /policies/_build");

    private static final Rig RIG = Rig.shared();
    private static final JsonNode HOLDER = RIG.client(Rig.unique("holder"), "readonly");
    private static final Client NOBODY =
            new Client(RIG.api().anonymous(), new WebUser(RIG.console().address()));
    private static final Client AS_HOLDER = Client.of(HOLDER);
    private static final Client AS_AUDITOR = Client.of(RIG.client(Rig.unique("auditor"), "console-auditor"));

    private record Client(Api api, WebUser web) {
        static Client of(JsonNode token) {
            String secret = token.path("SecretID").asString();
            return new Client(
                    RIG.api().as(secret), WebUser.signedIn(RIG.console().address(), secret));
        }

        int status(String method, String path) {
            if (path.startsWith("/api/v1")) {
                return api.call(method, path.substring("/api/v1".length()), null)
                        .status();
            }
            return (method.equals("GET") ? web.get(path) : web.post(path, "")).status();
        }
    }

    static Stream<String> routes() {
        return RIG.console().bean(DispatcherHandler.class).getHandlerMappings().stream()
                .filter(mapping -> mapping.getClass() == RequestMappingHandlerMapping.class)
                .flatMap(mapping -> ((RequestMappingHandlerMapping) mapping).getHandlerMethods().keySet().stream())
                .flatMap(route -> route.getPatternsCondition().getPatterns().stream()
                        .map(PathPattern::getPatternString)
                        .map(path -> route.getMethodsCondition()
                                        .getMethods()
                                        .iterator()
                                        .next() + " " + path))
                .filter(route -> !PUBLIC.contains(route))
                .sorted();
    }

    @ParameterizedTest
    @MethodSource("routes")
    void eachLevelGetsOnlyWhatItMay(String route) {
        String method = route.substring(0, route.indexOf(' '));
        String path = route.substring(method.length() + 1)
                .replace("{accessor}", RIG.operatorAccessor())
                .replaceAll("\\{\\w+:(\\w+)\\|[^}]*}", "$1")
                .replaceAll("\\{[^}]*}", "1");
        assertThat(NOBODY.status(method, path)).isEqualTo(path.startsWith("/api/") ? 401 : 303);
        if (!FOR_HOLDERS.contains(route)) {
            assertThat(AS_HOLDER.status(method, path)).isEqualTo(403);
        }
        if (method.equals("GET") || READS_BY_POST.contains(route.replace("/api/v1", ""))) {
            assertThat(AS_AUDITOR.status(method, path)).isIn(200, 303, 400, 404, 422);
        } else {
            assertThat(AS_AUDITOR.status(method, path)).isEqualTo(403);
        }
    }

    @Test
    void aHolderSeesItsOwnTokenAndCannotChangeIt() {
        String own = "/tokens/" + HOLDER.path("AccessorID").asString();
        assertThat(AS_HOLDER.web().get("/").header("Location")).isEqualTo(own);
        assertThat(AS_HOLDER.web().get(own).expect(200).text())
                .contains("readonly")
                .doesNotContain(HOLDER.path("SecretID").asString());
        AS_HOLDER.api().get(own).expect(200);
        AS_HOLDER.api().call("DELETE", own, null).expect(403);
    }
}
