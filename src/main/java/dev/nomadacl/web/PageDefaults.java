package dev.nomadacl.web;

import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/** Gives every template, error pages included, what the layout needs. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
class PageDefaults implements WebFilter {
    private static final Format FORMAT = new Format();

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        exchange.getAttributes().put("fmt", FORMAT);
        exchange.getAttributes().put("root", Requests.url(exchange, ""));
        return chain.filter(exchange);
    }
}
