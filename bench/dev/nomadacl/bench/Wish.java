package dev.nomadacl.bench;

import dev.nomadacl.text.Json;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One token to make, as the console and each peer is asked for it.
 *
 * @param roles the id of each, by name
 * @param minutes the lifetime, or 0 for none
 */
record Wish(String name, List<String> policies, Map<String, String> roles, int minutes, boolean global, String owner) {
    static String csv(List<Wish> wishes) {
        return wishes.stream()
                .map(wish -> String.join(
                        ",",
                        wish.name,
                        String.join(" ", wish.policies),
                        String.join(" ", wish.roles.keySet()),
                        wish.ttl(),
                        String.valueOf(wish.global),
                        wish.owner))
                .collect(Collectors.joining("\n", "name,policies,roles,ttl,global,owner\n", "\n"));
    }

    static String json(List<Wish> wishes) {
        return Json.write(Map.of("create", wishes.stream().map(Wish::row).toList()));
    }

    Wish renamed(String newName) {
        return new Wish(newName, policies, roles, minutes, global, owner);
    }

    /** Nomad has no field for the owner. */
    String nomadBody() {
        Map<String, Object> body =
                new HashMap<>(Map.of("Name", name, "Type", "client", "Global", global, "Policies", policies));
        if (!roles.isEmpty()) {
            body.put(
                    "Roles", roles.values().stream().map(id -> Map.of("ID", id)).toList());
        }
        if (minutes > 0) {
            body.put("ExpirationTTL", Duration.ofMinutes(minutes).toNanos());
        }
        return Json.write(body);
    }

    String cliArguments() {
        return "'-name=" + name + "' -global=" + global + (minutes > 0 ? " -ttl=" + ttl() : "")
                + policies.stream().map(policy -> " -policy=" + policy).collect(Collectors.joining())
                + roles.values().stream().map(id -> " -role-id=" + id).collect(Collectors.joining());
    }

    private Map<String, Object> row() {
        return Map.of(
                "name",
                name,
                "policies",
                policies,
                "roles",
                roles.keySet(),
                "ttl",
                ttl(),
                "global",
                global,
                "owner",
                owner);
    }

    private String ttl() {
        return minutes > 0 ? minutes + "m" : "never";
    }
}
