package dev.nomadacl.bench;

import dev.nomadacl.text.Durations;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The command line.
 *
 * @param size the share of each stated number of tokens and events that is used
 * @param rounds how many warm rounds of bulk work a median is taken from
 * @param loop how long the memory loop runs
 */
record Options(Set<Part> parts, double size, int rounds, long seed, Duration loop) {
    static final String USAGE =
            """
            Usage: scripts/bench [PART...] [OPTION...]
            Parts, all by default: %s
              --except=PART  leave a part out
              --size=0.1     a share of the tokens and events, to try the benchmark itself (1)
              --rounds=5     warm rounds of bulk work (3)
              --seed=7       other names, grants, lifetimes and owners (1)
              --loop=1m      the length of the memory loop (10m)""".formatted(Arrays.stream(Part.values()).map(Part::label).collect(Collectors.joining(" ")));

    /** @throws IllegalArgumentException for anything that it does not understand */
    static Options parse(String... arguments) {
        Map<String, String> values =
                new HashMap<>(Map.of("--size", "1", "--rounds", "3", "--seed", "1", "--loop", "10m"));
        Set<Part> named = EnumSet.noneOf(Part.class);
        Set<Part> leftOut = EnumSet.noneOf(Part.class);
        for (String argument : arguments) {
            String[] option = argument.split("=", 2);
            if (option.length == 1) {
                named.add(Part.named(argument));
            } else if (option[0].equals("--except")) {
                leftOut.add(Part.named(option[1]));
            } else if (values.replace(option[0], option[1]) == null) {
                throw new IllegalArgumentException("There is no option " + option[0] + ".");
            }
        }
        Set<Part> parts = named.isEmpty() ? EnumSet.allOf(Part.class) : named;
        parts.removeAll(leftOut);
        return new Options(
                parts,
                Double.parseDouble(values.get("--size")),
                Integer.parseInt(values.get("--rounds")),
                Long.parseLong(values.get("--seed")),
                Durations.parse(values.get("--loop")));
    }

    Options {
        if (!(size >= 0.01 && size <= 1) || rounds < 1) {
            throw new IllegalArgumentException("The size is from 0.01 to 1, and the rounds are 1 or more.");
        }
    }

    int scaled(int count) {
        return (int) Math.ceil(count * size);
    }
}
