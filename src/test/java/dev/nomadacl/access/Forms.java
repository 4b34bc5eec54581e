package dev.nomadacl.access;

import dev.nomadacl.text.Version;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Ordinary and odd ways to write rules, and random slips of the pen in them. */
final class Forms {
    static final List<String> ALL = load();

    private static final Pattern PIECE = Pattern.compile("\"[^\"\n]*\"|\\w+|\\s+|.");
    private static final List<String> STRAYS = List.of(
            "{",
            "}",
            "[",
            "]",
            ",",
            "=",
            ":",
            "\"",
            "\n",
            "\r\n",
            "#",
            "/*",
            "\\",
            "${",
            " 7 ",
            " null ",
            "\"deny\"",
            "\"policy\"",
            "\"path\"",
            "\"variables\"",
            "\"x\"",
            "\u00e9",
            "\ufeff");

    private Forms() {}

    static String mutant(Random random) {
        String form = ALL.get(random.nextInt(ALL.size()));
        List<String> pieces = new ArrayList<>(
                PIECE.matcher(form).results().map(piece -> piece.group()).toList());
        for (int slips = 1 + random.nextInt(2); slips > 0 && pieces.size() > 1; slips--) {
            int at = random.nextInt(pieces.size());
            switch (random.nextInt(4)) {
                case 0 -> pieces.remove(at);
                case 1 -> pieces.add(at, pieces.get(random.nextInt(pieces.size())));
                case 2 -> pieces.add(at, STRAYS.get(random.nextInt(STRAYS.size())));
                default -> Collections.swap(pieces, at, random.nextInt(pieces.size()));
            }
        }
        return String.join("", pieces);
    }

    /** Every level and capability of the newest version, each alone in a block of every scope that might take it. */
    static List<String> everyWord() {
        List<String> forms = new ArrayList<>();
        Vocabulary newest = Vocabulary.of(Version.parse("1.11.3"));
        for (Scope scope : newest.scopes()) {
            String block = scope == Scope.VARIABLES
                    ? "namespace \"a\" { variables { path \"x\" { %s } } }"
                    : scope.key() + (scope.named() ? " \"a\"" : "") + " { %s }";
            Stream.of("deny", "list", "read", "write", "scale")
                    .forEach(level -> forms.add(block.formatted("policy = \"" + level + '"')));
            newest.terms(scope)
                    .capabilities()
                    .forEach(capability -> forms.add(block.formatted("capabilities = [\"" + capability + "\"]")));
        }
        return forms;
    }

    private static List<String> load() {
        try (var file = Forms.class.getResourceAsStream("/access/forms.txt")) {
            return List.of(new String(file.readAllBytes(), java.nio.charset.StandardCharsets.UTF_8).split("\n---\n"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
