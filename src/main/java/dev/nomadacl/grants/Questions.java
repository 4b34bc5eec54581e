package dev.nomadacl.grants;

import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.access.Question;
import dev.nomadacl.access.Scope;
import dev.nomadacl.access.Vocabulary;
import dev.nomadacl.text.Uuids;
import dev.nomadacl.web.BadInput;
import dev.nomadacl.web.Form;
import dev.nomadacl.web.Query;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads questions from requests and searches, and writes the search that asks one. */
public final class Questions {
    public static final String QUALIFIER = "can";

    private Questions() {}

    /** From {@code scope} and {@code capability}, or from the page's one menu for both, {@code ask}. */
    public static Question from(Form request, Vocabulary vocabulary) {
        String[] both = request.has("ask")
                ? Arrays.copyOf(request.text("ask").split(":", 2), 2)
                : new String[] {request.text("scope"), request.text("capability")};
        return checked(
                "question",
                () -> Question.of(vocabulary, both[0], request.text("name"), request.text("path"), both[1]));
    }

    /** From {@code scope:capability:name:path}, as far as the scope has those. Only a host volume's name can have a colon. */
    public static Question from(String typed, String field, Vocabulary vocabulary) {
        boolean variable = typed.startsWith(Scope.VARIABLES.key() + ":");
        String[] parts = Arrays.copyOf(typed.split(":", variable ? 4 : 3), 4);
        if (parts[1] == null) {
            throw new BadInput(
                    field,
                    "Write what they can do as namespace:alloc-exec:prod, variables:read:prod:nomad/jobs/db or node:write.");
        }
        return checked(field, () -> Question.of(vocabulary, parts[0], parts[2], parts[3], parts[1]));
    }

    public static String search(Question question) {
        return Query.of(
                QUALIFIER,
                Stream.of(question.scope().key(), question.capability(), question.name(), question.path())
                        .filter(part -> !part.isEmpty())
                        .collect(Collectors.joining(":")));
    }

    private static Question checked(String field, Supplier<Question> question) {
        try {
            return question.get();
        } catch (IllegalArgumentException senseless) {
            throw new BadInput(field, Uuids.mask(requireNonNullElse(senseless.getMessage(), "")));
        }
    }
}
