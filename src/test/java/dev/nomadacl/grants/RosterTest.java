package dev.nomadacl.grants;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.inventory.InventorySync;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.testing.NomadAdmin;
import dev.nomadacl.testing.Rig;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RosterTest {
    @Test
    void afterAnyChangesItSaysWhatAFreshReadingWould() {
        Rig rig = Rig.shared();
        NomadAdmin admin = rig.admin();
        String stem = Rig.unique("roster");
        String role = admin.createRole(stem, "readonly").path("ID").asString();
        List<String> accessors = new ArrayList<>();
        Random random = new Random(1);

        for (int step = 0; step < 60; step++) {
            String policy = stem + "-" + random.nextInt(3);
            switch (random.nextInt(6)) {
                case 0 -> admin.createPolicy(policy, "namespace \"step-" + step + "\" { policy = \"read\" }");
                case 1 -> admin.call("DELETE", "/v1/acl/policy/" + policy, null);
                case 2 ->
                    admin.call(
                            "POST",
                            "/v1/acl/role/" + role,
                            Map.of("ID", role, "Name", stem, "Policies", List.of(Map.of("Name", policy))));
                case 3 ->
                    admin.deleteToken(
                            accessors.isEmpty()
                                    ? rig.client(stem, policy)
                                            .path("AccessorID")
                                            .asString()
                                    : accessors.remove(random.nextInt(accessors.size())));
                default ->
                    accessors.add(admin.createToken(Map.of(
                                    "Name",
                                    stem,
                                    "Type",
                                    "client",
                                    "Policies",
                                    List.of(policy),
                                    "Roles",
                                    random.nextBoolean() ? List.of(Map.of("ID", role)) : List.of()))
                            .path("AccessorID")
                            .asString());
            }
            check(rig, stem, accessors);
        }
        admin.call("DELETE", "/v1/acl/role/" + role, null);
        check(rig, stem, accessors);
    }

    private static void check(Rig rig, String stem, List<String> accessors) {
        Stream.of(Kind.TOKEN, Kind.POLICY, Kind.ROLE)
                .forEach(kind ->
                        rig.console().bean(InventorySync.class).catchUp(kind).block());
        Rulebook book = rig.console().bean(Rulebooks.class).current();
        List<String> listed = new ArrayList<>();
        rig.console().bean(Roster.class).forEach(book, (token, holding) -> {
            if (token.name().equals(stem)) {
                listed.add(token.id());
                assertThat(facts(holding)).isEqualTo(facts(book.holding(token.policies(), token.roleIds())));
            }
        });
        assertThat(listed).containsExactlyInAnyOrderElementsOf(accessors);
    }

    private static List<Object> facts(Holding holding) {
        return List.of(
                holding.access().matrix(),
                holding.policies(),
                holding.roleIds(),
                holding.namesMissingPolicy(),
                holding.linksDeletedRole(),
                holding.grantsNothing());
    }
}
