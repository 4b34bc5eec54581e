package dev.nomadacl.access;

import dev.nomadacl.text.Version;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects the terms of one scope, leaving out whatever is newer than the server. Lists are separated by spaces. */
final class TermsBuilder {
    private final Scope scope;
    private final Version server;
    private final List<String> actions = new ArrayList<>();
    private final Map<String, Long> levels = new LinkedHashMap<>();
    private final Map<String, Long> capabilities = new LinkedHashMap<>();
    private final Map<String, Version> later = new HashMap<>();
    private Version since;

    TermsBuilder(Scope scope, Version server) {
        this.scope = scope;
        this.server = server;
        this.since = server;
    }

    /** What follows came with this version. */
    TermsBuilder since(String version) {
        since = Version.parse(version);
        return this;
    }

    /** Adds actions to a level. */
    TermsBuilder level(String level, String names) {
        return server.atLeast(since) ? level(level, bits(names)) : this;
    }

    TermsBuilder level(String level, long bits) {
        if (server.atLeast(since)) {
            levels.merge(level, bits, (a, b) -> a | b);
        }
        return this;
    }

    TermsBuilder capabilities(String names) {
        words(names).forEach(name -> implying(name, name));
        return this;
    }

    TermsBuilder implying(String name, String implied) {
        return capability(name, server.atLeast(since) ? bits(name + " " + implied) : 0);
    }

    TermsBuilder capability(String name, long bits) {
        if (server.atLeast(since)) {
            capabilities.put(name, bits);
        } else {
            later.put(name, since);
        }
        return this;
    }

    Terms build() {
        return new Terms(scope, server, List.copyOf(actions), levels, capabilities, later);
    }

    private long bits(String names) {
        long bits = 0;
        for (String name : words(names)) {
            if (!actions.contains(name)) {
                actions.add(name);
            }
            bits |= 1L << actions.indexOf(name);
        }
        return bits;
    }

    static List<String> words(String names) {
        return List.of(names.strip().split("\\s+"));
    }
}
