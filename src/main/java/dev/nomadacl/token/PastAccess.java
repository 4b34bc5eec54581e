package dev.nomadacl.token;

import dev.nomadacl.access.Access;
import dev.nomadacl.access.ParsedPolicy;
import dev.nomadacl.access.Question;
import dev.nomadacl.access.Survey;
import dev.nomadacl.access.Vocabulary;
import dev.nomadacl.grants.Rulebook;
import dev.nomadacl.text.Uuids;
import dev.nomadacl.text.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Puts a question to the tokens of a past moment, under the policies as they read then. */
final class PastAccess {
    private final Vocabulary vocabulary;
    private final Survey survey;
    private final Map<String, String> rules;
    private final Map<String, ParsedPolicy> policies = new TreeMap<>();

    PastAccess(Vocabulary vocabulary, Question question, Map<String, String> rules) {
        this.vocabulary = vocabulary;
        this.rules = rules;
        this.survey = new Survey(question);
        rules.forEach((name, text) -> policies.put(name, ParsedPolicy.parse(vocabulary, name, text)));
    }

    boolean allows(PastCluster.Row token) {
        return !token.expired()
                && survey.allows(token.type().equals("management") ? Access.management(vocabulary) : of(token.holds()));
    }

    List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (survey.allows(of(List.of(Rulebook.ANONYMOUS)))) {
            warnings.add("A request with no token could too, through the policy anonymous.");
        }
        of(policies.keySet())
                .notUnderstood()
                .forEach(policy -> warnings.add("The console does not understand the policy "
                        + Words.quote(policy.name()) + ", so its holders may be judged wrongly."));
        rules.forEach((name, text) -> {
            if (text.contains(Uuids.MASK)) {
                warnings.add("The log masks a UUID in the rules of the policy " + Words.quote(name)
                        + ", so its holders may be judged wrongly.");
            }
        });
        return warnings;
    }

    private Access of(Collection<String> names) {
        return Access.of(
                vocabulary,
                names.stream().map(policies::get).filter(Objects::nonNull).toList());
    }
}
