package dev.nomadacl.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.text.Version;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import tools.jackson.databind.json.JsonMapper;

class ParserPropertiesTest {
    private static final Vocabulary NEWEST = Vocabulary.of(Version.parse("1.11.3"));

    @Property(seed = "1")
    void anyTextIsReadWithoutThrowing(@ForAll String text) {
        for (String head : List.of("", "{", "namespace \"", "{\"namespace\": {\"", "a = <<")) {
            ParserTest.assertSound(NEWEST, head + text);
        }
    }

    @Property(seed = "2", tries = 200)
    void layoutAndCommentsDoNotChangeTheMeaning(@ForAll long seed) {
        RandomPolicies dice = new RandomPolicies(NEWEST, new Random(seed));
        String rules = dice.rules();
        List<String> gaps = List.of(" ", "\t", "\r\n", " /* } \" */ ", " # {\n", " // ]\n");

        String spaced = Pattern.compile("\\s+").matcher(rules).replaceAll(gap -> dice.pick(gaps));

        assertThat(meaning(spaced)).isNotEmpty().isEqualTo(meaning(rules));
    }

    @Property(seed = "3", tries = 300)
    void jsonMeansWhatTheSameRowsDoInHcl(@ForAll long seed) {
        RandomRows dice = new RandomRows(NEWEST, new Random(seed));
        List<BuilderRow> rows = dice.rows();
        Draft draft = PolicyBuilder.build(NEWEST, rows);
        if (draft.messages().isEmpty()) {
            assertThat(meaning(json(rows))).isEqualTo(meaning(draft.rules())).isEqualTo(dice.meaning(rows));
        }
    }

    private static String json(List<BuilderRow> rows) {
        var root = JsonMapper.shared().createObjectNode();
        for (BuilderRow row : rows.stream().filter(row -> !row.blank()).toList()) {
            var block = root.withObjectProperty("namespace").putObject(row.namespace());
            block.put("policy", row.level()).putPOJO("capabilities", row.capabilities());
            row.variables()
                    .forEach(variable -> block.withObjectProperty("variables")
                            .withObjectProperty("path")
                            .putObject(variable.path())
                            .putPOJO("capabilities", variable.capabilities()));
        }
        return root.toPrettyString();
    }

    private static Map<String, Set<String>> meaning(String rules) {
        ParsedPolicy policy = ParsedPolicy.parse(NEWEST, "p", rules);
        assertThat(Meaning.hasErrors(policy))
                .as("%s in %s", policy.problems(), rules)
                .isFalse();
        return Meaning.ours(NEWEST, policy);
    }
}
