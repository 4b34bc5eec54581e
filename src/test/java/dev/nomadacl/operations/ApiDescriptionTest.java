package dev.nomadacl.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.testing.Routes;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ApiDescriptionTest {
    private static final Rig RIG = Rig.shared();
    private static final JsonNode DOCUMENT =
            RIG.api().get("/openapi.json").expect(200).json();

    @Test
    void itHasEveryRouteOfTheApiAndNoOther() {
        List<String> described = DOCUMENT.path("paths")
                .propertyStream()
                .flatMap(path -> path.getValue().propertyNames().stream()
                        .filter(method -> !method.equals("parameters"))
                        .map(method -> method.toUpperCase(Locale.ROOT) + " "
                                + DOCUMENT.at("/servers/0/url").asString() + path.getKey()))
                .toList();

        // The document calls a token's id its accessor throughout, where a controller may not.
        assertThat(described.stream().map(ApiDescriptionTest::withoutNames))
                .as("the routes in src/main/resources/openapi.yaml")
                .containsExactlyInAnyOrderElementsOf(Routes.of(RIG.console()).stream()
                        .filter(route -> route.contains(" /api/"))
                        .map(ApiDescriptionTest::withoutNames)
                        .toList());
    }

    @Test
    void everyReferenceLeadsSomewhereAndEveryPathVariableIsDeclared() {
        assertThat(DOCUMENT.findValuesAsString("$ref"))
                .isNotEmpty()
                .allMatch(ref -> DOCUMENT.at(ref.substring(1)).isObject());
        DOCUMENT.path("paths")
                .forEachEntry((path, item) -> assertThat(item.path("parameters").findValuesAsString("name"))
                        .as(path)
                        .isEqualTo(Pattern.compile("\\{(\\w+)}")
                                .matcher(path)
                                .results()
                                .map(found -> found.group(1))
                                .toList()));
    }

    @Test
    void theMainSchemasHaveTheFieldsOfRealReplies() {
        Api api = RIG.api();
        Map<String, ?> request =
                Map.of("create", List.of(Map.of("name", Rig.unique("described"), "policies", "readonly", "ttl", "1h")));
        JsonNode batch = api.run(request);
        JsonNode item = api.get("/batches/" + batch.path("id").asString() + "/items")
                .json()
                .at("/items/0");

        Map.of(
                        "Batch", batch,
                        "Item", item,
                        "Token",
                                api.get("/tokens/" + item.path("accessorId").asString())
                                        .json(),
                        "TokenPage", api.get("/tokens?limit=1").json(),
                        "DryRun", api.post("/batches?dryRun=true", request).json())
                .forEach((schema, reply) -> assertThat(DOCUMENT.at("/components/schemas/" + schema + "/properties")
                                .propertyNames())
                        .as(schema)
                        .containsExactlyInAnyOrderElementsOf(reply.propertyNames()));
    }

    private static String withoutNames(String route) {
        return route.replaceAll("\\{[^}]*}", "{}");
    }
}
