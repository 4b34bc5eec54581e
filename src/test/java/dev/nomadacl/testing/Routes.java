package dev.nomadacl.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.Console;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.web.reactive.DispatcherHandler;
import org.springframework.web.reactive.result.method.RequestMappingInfo;
import org.springframework.web.reactive.result.method.annotation.RequestMappingHandlerMapping;

/** The routes that the controllers have, such as {@code GET /tokens/{accessor}}. */
public final class Routes {
    private static final Pattern CHOICE = Pattern.compile("\\{\\w+:([\\w|-]+)}");

    private Routes() {}

    /** A variable that chooses between words, as in {@code {verb:cancel|resume}}, gives a route for each. */
    public static List<String> of(Console console) {
        return console.bean(DispatcherHandler.class).getHandlerMappings().stream()
                .filter(mapping -> mapping.getClass() == RequestMappingHandlerMapping.class)
                .flatMap(mapping -> ((RequestMappingHandlerMapping) mapping).getHandlerMethods().keySet().stream())
                .flatMap(Routes::named)
                .flatMap(Routes::spelledOut)
                .distinct()
                .sorted()
                .toList();
    }

    private static Stream<String> named(RequestMappingInfo mapping) {
        assertThat(mapping.getMethodsCondition().getMethods())
                .as("the methods of %s", mapping)
                .isNotEmpty();
        return mapping.getMethodsCondition().getMethods().stream()
                .flatMap(method ->
                        mapping.getPatternsCondition().getPatterns().stream().map(path -> method + " " + path));
    }

    private static Stream<String> spelledOut(String route) {
        Matcher choice = CHOICE.matcher(route);
        return choice.find()
                ? Arrays.stream(choice.group(1).split("\\|"))
                        .flatMap(word -> spelledOut(route.replace(choice.group(), word)))
                : Stream.of(route);
    }
}
