package dev.nomadacl.access;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Gives JSON the shape of HCL. An array of objects is a repeated block, and in an object that holds only objects, the
 * names are labels.
 */
final class JsonBlocks {
    private JsonBlocks() {}

    static Node.Body of(Node.Body object) {
        List<Node.Entry> entries = new ArrayList<>();
        object.entries().forEach(member -> add(member.keys(), member.value(), entries));
        return new Node.Body(object.offset(), entries);
    }

    private static void add(List<Node.Word> keys, Node value, List<Node.Entry> entries) {
        if (keys.size() > ParsedPolicy.MAX_DEPTH) {
            throw new SyntaxError(
                    value.offset(), "The console reads up to " + ParsedPolicy.MAX_DEPTH + " names in a row.");
        }
        if (value instanceof Node.Items array && onlyObjects(array.items())) {
            array.items().forEach(item -> add(keys, item, entries));
        } else if (value instanceof Node.Body object && onlyObjects(values(object))) {
            object.entries().forEach(member -> add(joined(keys, member.keys()), member.value(), entries));
        } else {
            entries.add(new Node.Entry(keys, value instanceof Node.Body object ? of(object) : value));
        }
    }

    private static boolean onlyObjects(List<Node> values) {
        return !values.isEmpty() && values.stream().allMatch(Node.Body.class::isInstance);
    }

    private static List<Node> values(Node.Body object) {
        return object.entries().stream().map(Node.Entry::value).toList();
    }

    private static List<Node.Word> joined(List<Node.Word> outer, List<Node.Word> inner) {
        return Stream.concat(outer.stream(), inner.stream()).toList();
    }
}
