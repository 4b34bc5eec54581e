package dev.nomadacl.access;

import dev.nomadacl.text.Version;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The levels and capabilities of one scope on one version of Nomad. */
public final class Terms {
    private final Scope scope;
    private final Version version;
    private final List<String> actions;
    private final Map<String, Long> levels;
    private final Map<String, Long> capabilities;
    private final Map<String, Version> later;

    Terms(
            Scope scope,
            Version version,
            List<String> actions,
            Map<String, Long> levels,
            Map<String, Long> capabilities,
            Map<String, Version> later) {
        this.scope = scope;
        this.version = version;
        this.actions = actions;
        this.levels = levels;
        this.capabilities = capabilities;
        this.later = later;
    }

    public Scope scope() {
        return scope;
    }

    /** The values of {@code policy} that mean something here. */
    public List<String> levels() {
        return levels.keySet().stream()
                .filter(level -> level.equals("deny") || Bits.any(levelBits(level), Bits.CAPABILITIES))
                .toList();
    }

    /** The values that {@code capabilities} may hold. */
    public List<String> capabilities() {
        return List.copyOf(capabilities.keySet());
    }

    /** What a question may ask for, and what a matrix lists: capabilities, or levels for node and the like. */
    public List<String> actions() {
        return actions;
    }

    /** The actions that a level stands for. */
    public List<String> expand(String level) {
        return names(levelBits(level));
    }

    boolean acceptsLevel(String level) {
        return levels.containsKey(level);
    }

    boolean acceptsCapability(String capability) {
        return capabilities.containsKey(capability);
    }

    boolean hasCapabilities() {
        return !capabilities.isEmpty();
    }

    long levelBits(String level) {
        return levels.getOrDefault(level, 0L);
    }

    /** The capability and those that it implies. */
    long capabilityBits(String capability) {
        return capabilities.getOrDefault(capability, 0L);
    }

    long actionBit(String action) {
        int index = actions.indexOf(action);
        return index < 0 ? 0 : 1L << index;
    }

    long everything() {
        return (1L << actions.size()) - 1;
    }

    List<String> names(long bits) {
        return IntStream.range(0, actions.size())
                .filter(index -> Bits.any(bits, 1L << index))
                .mapToObj(actions::get)
                .toList();
    }

    /** What is left of the merged rules under one label once their denies have had their effect. */
    long granted(long merged) {
        if (scope != Scope.VARIABLES && Bits.any(merged, Bits.DENY)) {
            return 0;
        }
        if (Bits.any(merged, Bits.DENY_NAMED) && !Bits.any(merged, Bits.UNRESTRICTED)) {
            return merged & actionBit("read");
        }
        return merged & Bits.CAPABILITIES;
    }

    /** Why this scope takes no capabilities here, if a later version gives it some. */
    Optional<String> capabilitiesComeLater() {
        return later.values().stream().findAny().map(since -> Wording.needs("capabilities", since, version));
    }

    String badLevel(String level) {
        return Wording.quote(level) + " is not a level of " + scope.key() + "." + Wording.hint(level, levels());
    }

    String badCapability(String word, List<String> choices) {
        Version since = later.get(word);
        if (since != null) {
            return Wording.needs(word, since, version);
        }
        return Wording.quote(word) + " is not a capability of " + scope.key() + "."
                + (levels().contains(word) ? " It is a level, a value of \"policy\"." : Wording.hint(word, choices));
    }
}
