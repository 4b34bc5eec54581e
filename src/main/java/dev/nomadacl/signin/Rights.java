package dev.nomadacl.signin;

import dev.nomadacl.web.Requests;
import java.util.Arrays;
import java.util.List;
import org.springframework.http.HttpMethod;
import org.springframework.http.server.PathContainer;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;

/** Which level a route needs. A route that is not named here needs an auditor to read it and an operator for the rest. */
final class Rights {
    private static final List<PathPattern> OWN_TOKEN = patterns("/tokens/{accessor}", "/tokens/{accessor}/access/**");
    private static final List<PathPattern> READS_BY_POST =
            patterns("/policies/_lint", "/policies/_build", "/audit/verify");
    private static final List<PathPattern> WITHOUT_NOMAD = patterns(
            "/",
            "/overview",
            "/findings/**",
            "/tokens/**",
            "/policies/**",
            "/roles/**",
            "/sso/**",
            "/access/**",
            "/audit/**");

    private Rights() {}

    static Level needed(ServerWebExchange exchange, Caller caller) {
        if (!onlyReads(exchange)) {
            return Level.OPERATOR;
        }
        PathContainer route = route(exchange);
        boolean own = OWN_TOKEN.stream()
                .map(pattern -> pattern.matchAndExtract(route))
                .anyMatch(match -> match != null
                        && caller.token().id().equals(match.getUriVariables().get("accessor")));
        return own || route.value().equals("/") ? Level.HOLDER : Level.AUDITOR;
    }

    /** The log and the last known inventory stay readable while Nomad cannot confirm anyone. */
    static boolean worksWithoutNomad(ServerWebExchange exchange) {
        return onlyReads(exchange) && matches(WITHOUT_NOMAD, exchange);
    }

    private static boolean onlyReads(ServerWebExchange exchange) {
        HttpMethod method = exchange.getRequest().getMethod();
        return HttpMethod.GET.equals(method)
                || HttpMethod.HEAD.equals(method)
                || (HttpMethod.POST.equals(method) && matches(READS_BY_POST, exchange));
    }

    private static boolean matches(List<PathPattern> patterns, ServerWebExchange exchange) {
        PathContainer route = route(exchange);
        return patterns.stream().anyMatch(pattern -> pattern.matches(route));
    }

    /** A page and its API route have the same rights. */
    private static PathContainer route(ServerWebExchange exchange) {
        return PathContainer.parsePath(Requests.path(exchange).replaceFirst("^/api/v1(?=/)", ""));
    }

    private static List<PathPattern> patterns(String... patterns) {
        return Arrays.stream(patterns)
                .map(PathPatternParser.defaultInstance::parse)
                .toList();
    }
}
