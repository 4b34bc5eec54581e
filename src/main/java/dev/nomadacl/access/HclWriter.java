package dev.nomadacl.access;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Lays out blocks. Labels and capabilities have been checked by then, so none needs escaping. */
final class HclWriter {
    private static final int MOST_ON_A_LINE = 4;

    private HclWriter() {}

    static String block(String heading, Grant grant, Map<String, Grant> paths) {
        String variables = paths.entrySet().stream()
                .map(path -> braces("path \"" + path.getKey() + '"', attributes(path.getValue())))
                .collect(Collectors.joining());
        return braces(heading, attributes(grant) + (paths.isEmpty() ? "" : braces("variables", variables)));
    }

    private static String attributes(Grant grant) {
        String level = grant.level().isEmpty() ? "" : "policy = \"" + grant.level() + "\"\n";
        return level + (grant.capabilities().isEmpty() ? "" : "capabilities = " + list(grant.capabilities()) + "\n");
    }

    private static String list(List<String> names) {
        return names.size() > MOST_ON_A_LINE
                ? names.stream().collect(Collectors.joining("\",\n  \"", "[\n  \"", "\",\n]"))
                : names.stream().collect(Collectors.joining("\", \"", "[\"", "\"]"));
    }

    private static String braces(String heading, String body) {
        return heading + " {\n" + body.indent(2) + "}\n";
    }
}
