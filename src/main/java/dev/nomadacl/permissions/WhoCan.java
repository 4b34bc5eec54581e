package dev.nomadacl.permissions;

import dev.nomadacl.access.Decision;
import dev.nomadacl.access.ParsedPolicy;
import dev.nomadacl.access.Question;
import dev.nomadacl.access.Survey;
import dev.nomadacl.grants.ByName;
import dev.nomadacl.grants.Questions;
import dev.nomadacl.grants.Roster;
import dev.nomadacl.grants.Rulebook;
import dev.nomadacl.grants.Rulebooks;
import dev.nomadacl.grants.TokenQualifier;
import dev.nomadacl.nomad.Policy;
import dev.nomadacl.nomad.Role;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.web.Query;
import java.util.List;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** Puts a question to every token, role and policy. */
@Component
final class WhoCan implements TokenQualifier {
    private final Roster roster;
    private final Rulebooks rulebooks;

    WhoCan(Roster roster, Rulebooks rulebooks) {
        this.roster = roster;
        this.rulebooks = rulebooks;
    }

    Answer answer(Rulebook book, Question question, int limit) {
        List<Token> able = roster.able(book, question);
        Survey survey = new Survey(question);
        return new Answer(
                question.toString(),
                Questions.search(question),
                able.size(),
                (int) able.stream().filter(Token::management).count(),
                survey.decide(book.anonymous()),
                book.policies().stream()
                        .map(Policy::name)
                        .filter(name -> survey.allows(book.access(List.of(name))))
                        .toList(),
                book.roles().stream()
                        .filter(role -> survey.allows(book.access(role.policies())))
                        .map(Role::name)
                        .toList(),
                book.access(book.policies().stream().map(Policy::name).toList()).notUnderstood().stream()
                        .map(ParsedPolicy::name)
                        .toList(),
                ByName.first(able, limit).stream()
                        .map(token ->
                                line(token, survey.decide(book.holding(token).access())))
                        .toList());
    }

    @Override
    public String key() {
        return Questions.QUALIFIER;
    }

    @Override
    public Predicate<Token> test(Query.Term term) {
        Rulebook book = rulebooks.current();
        return TokenQualifier.among(roster.able(book, Questions.from(term.value(), "q", book.vocabulary())));
    }

    private static Answer.Line line(Token token, Decision decision) {
        return new Answer.Line(
                token.id(), token.name(), token.type(), token.expiresAt(), decision.policy(), decision.rule());
    }
}
