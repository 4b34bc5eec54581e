package dev.nomadacl.permissions;

import dev.nomadacl.access.Vocabulary;
import dev.nomadacl.web.Form;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The form that asks a question, as it was last filled in. */
public record QuestionForm(Map<String, List<String>> choices, String ask, String name, String path, boolean asked) {
    static QuestionForm of(Form request, Vocabulary vocabulary) {
        boolean asked = request.has("ask") || request.has("scope");
        if (!asked) {
            return new QuestionForm(choices(vocabulary), "namespace:submit-job", "default", "", false);
        }
        String ask =
                request.has("ask") ? request.text("ask") : request.text("scope") + ":" + request.text("capability");
        return new QuestionForm(choices(vocabulary), ask, request.text("name"), request.text("path"), true);
    }

    static Map<String, List<String>> choices(Vocabulary vocabulary) {
        Map<String, List<String>> choices = new LinkedHashMap<>();
        vocabulary
                .scopes()
                .forEach(scope ->
                        choices.put(scope.key(), vocabulary.terms(scope).actions()));
        return choices;
    }
}
