package dev.nomadacl.nomad;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.NotEmpty;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.util.PatternMatchUtils;

class ClaimsTest {

    @Property(seed = "1", tries = 200)
    void findsAReferenceButNotItsLikenessInAString(
            @ForAll @AlphaChars @NotEmpty String name, @ForAll @AlphaChars @Chars({' ', '.', '('}) String text) {
        String selector =
                "\"%s value.hidden\" in list.%s or `list.raw %s` in list.%s".formatted(text, name, text, name);

        assertThat(Claims.inSelector(selector)).containsExactly("list." + name);
    }

    @Property(seed = "1", tries = 200)
    void aTemplateMatchesWhateverItsClaimBecomes(@ForAll @AlphaChars String prefix, @ForAll String claim) {
        String template = prefix + "-${ value.team }-${value.site}";

        assertThat(Claims.inTemplate(template)).containsExactly("value.team", "value.site");
        assertThat(Claims.unfillableInBindName(template)).isEmpty();
        assertThat(PatternMatchUtils.simpleMatch(Claims.asGlob(template), prefix + "-" + claim + "-corp"))
                .isTrue();
        assertThat(PatternMatchUtils.simpleMatch(Claims.asGlob(template), "_" + prefix + "-a-corp"))
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"${list.groups}", "${email}", "${}", "${value.email", "${value.a-${value.b}", "${value.a == b}"})
    void noNameCanHave(String placeholder) {
        assertThat(Claims.unfillableInTokenName("x-" + placeholder)).containsExactly(placeholder);
        assertThat(Claims.unfillableInBindName("x-" + placeholder)).containsExactly(placeholder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "$${email}", "${value.first-name}", "${true ? value.a : \"list.b} \\\" c\"}"})
    void anyNameCanHave(String text) {
        assertThat(Claims.unfillableInTokenName(text)).isEmpty();
        assertThat(Claims.unfillableInBindName(text)).isEmpty();
    }

    @Test
    void onlyATokensNameKnowsTheMethod() {
        assertThat(Claims.unfillableInTokenName(AuthMethod.DEFAULT_NAME_FORMAT)).isEmpty();
        assertThat(Claims.unfillableInBindName(AuthMethod.DEFAULT_NAME_FORMAT)).hasSize(2);
    }

    @Property(seed = "1", tries = 300)
    void whatATokensNameCannotHaveABindNameCannotEither(
            @ForAll @Chars({'$', '{', '}', '"', '\\', 'a', ' '}) String text) {
        assertThat(Claims.unfillableInBindName(text)).containsAll(Claims.unfillableInTokenName(text));
    }

    @Test
    void aLongPlaceholderDoesNotOverflowTheStack() {
        assertThat(Claims.unfillableInTokenName("${\\\"".repeat(100_000))).hasSize(1);
    }
}
