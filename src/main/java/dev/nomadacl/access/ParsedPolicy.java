package dev.nomadacl.access;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A policy's rules, read once and ready to be combined with others. Immutable, and equal only to itself. */
public final class ParsedPolicy {
    /** The most characters of rules that are read. */
    public static final int MAX_LENGTH = 1_000_000;

    /** The deepest nesting of braces and brackets that is read. */
    public static final int MAX_DEPTH = 32;

    /** The longest variable path, stars included, that is read. */
    public static final int MAX_PATH = 512;

    private final String name;
    private final Map<Scope, RuleTable> tables = new EnumMap<>(Scope.class);
    private final List<Problem> problems;
    private final boolean understood;
    private final boolean locksOut;

    private ParsedPolicy(String name, Vocabulary vocabulary, List<Rule> rules, Problems found) {
        this.name = name;
        rules.stream()
                .collect(Collectors.groupingBy(Rule::scope))
                .forEach((scope, own) -> tables.put(scope, new RuleTable(own)));
        new RuleLint(vocabulary, this::table, found).check(rules);
        this.problems = found.inOrder();
        this.understood = found.understood();
        this.locksOut = found.locksOut();
    }

    /** Reads HCL 1 or JSON. Whatever is wrong with the text ends up in {@link #problems()}; nothing is thrown. */
    public static ParsedPolicy parse(Vocabulary vocabulary, String name, String rules) {
        Problems problems = new Problems(rules.length() > MAX_LENGTH ? "" : rules);
        return new ParsedPolicy(name, vocabulary, read(vocabulary, name, rules, problems), problems);
    }

    /** What a management token may do, as if it were a policy. */
    static ParsedPolicy everything(Vocabulary vocabulary) {
        List<Rule> rules = vocabulary.scopes().stream()
                .map(scope -> {
                    Label all = Label.of(scope.named() ? "*" : "", scope == Scope.VARIABLES ? "*" : "");
                    return new Rule("", scope, all, vocabulary.terms(scope).everything(), 0, 1);
                })
                .toList();
        return new ParsedPolicy("", vocabulary, rules, new Problems(""));
    }

    private static List<Rule> read(Vocabulary vocabulary, String name, String rules, Problems problems) {
        if (rules.length() > MAX_LENGTH) {
            problems.error(0, () -> "The console reads rules of up to 1,000,000 characters.");
        } else if (!rules.isEmpty()) {
            try {
                return new RuleReader(name, vocabulary, problems).read(Syntax.parse(rules, problems));
            } catch (SyntaxError error) {
                problems.error(error.offset, () -> error.sentence);
            }
        }
        return List.of();
    }

    public String name() {
        return name;
    }

    /** What lint found, in the order of the text: the first 100 errors and the first 100 warnings. */
    public List<Problem> problems() {
        return problems;
    }

    /** False if some of the text could not be read, so that the policy may grant or deny more than we can tell. */
    public boolean understood() {
        return understood;
    }

    /** Whether these are rules of an older Nomad that make this one refuse every request of a token with them. */
    public boolean locksOut() {
        return locksOut;
    }

    RuleTable table(Scope scope) {
        return tables.getOrDefault(scope, RuleTable.EMPTY);
    }

    @Override
    public String toString() {
        return name;
    }
}
